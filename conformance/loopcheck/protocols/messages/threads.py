"""Conversations that the service holds, as Anthropic's tool runner asks it to.

A request that continues one has only the new messages, and neither `system` nor `tools`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from loopcheck.basics import Object, as_list, as_object
from loopcheck.protocols.reading import Refusal, refusal

SET_AT_THE_START = ("system", "tools")


def previous_id(fields: Object) -> str | None:
    thread = as_object(fields.get("thread"))
    return str(thread.get("previous_message_id")) if thread.get("type") == "continue" else None


@dataclass
class Threads:
    """`held` has, by a message's id, the request that it answered, with it at the end."""

    held: dict[str, Object] = field(default_factory=dict)
    continued: set[str | None] = field(default_factory=set)

    def unfold(self, fields: Object) -> Object:
        """The request as it would be without a thread."""
        if not (earlier := self.held.get(previous_id(fields) or "")):
            return fields
        setup = {key: earlier[key] for key in SET_AT_THE_START if key in earlier}
        messages = earlier["messages"] + as_list(fields.get("messages"))
        return setup | fields | {"messages": messages}

    def is_lost(self, fields: Object) -> bool:
        return previous_id(fields) not in (None, *self.held)

    def add(self, unfolded: Object, message: Object, is_whole: bool) -> None:
        """A message can be continued once. An attempt that fails does not count."""
        if unfolded.get("thread"):
            said = {"role": "assistant", "content": message.get("content")}
            messages = [*as_list(unfolded.get("messages")), said]
            self.held[str(message.get("id"))] = unfolded | {"messages": messages}
            self.continued |= {previous_id(unfolded)} if is_whole else set()

    def check(self, fields: Object) -> Iterator[Refusal]:
        if self.is_lost(fields):
            words = f"No thread was found for the message {previous_id(fields)}."
            yield refusal("H17", words, "thread", code="thread_not_found", status=404)
        elif (name := previous_id(fields)) and name in self.continued:
            words = f"The message {name} has been continued already."
            yield refusal("H17", words, "thread", code="thread_already_continued")
