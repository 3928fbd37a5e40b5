"""What the service knows of the responses that it gave."""

from dataclasses import dataclass, field
from typing import Any

from loopcheck.basics import Object, as_list, as_object


def kind_of(item: Object) -> Any:
    """A message and a reference may both leave their type out."""
    return item.get("type") or ("message" if "role" in item else "item_reference")


@dataclass
class Store:
    """`chains` and `kept` are the responses and items that a request may name by their ids.

    The rest is known even with `store: false`: each item as it was `made`, the reasoning item
    that each `needs`, and the number of the response that each call was `made_in`.
    """

    count: int = 0
    chains: dict[str, list[Object]] = field(default_factory=dict)
    kept: dict[str, Object] = field(default_factory=dict)
    made: dict[str, Object] = field(default_factory=dict)
    needs: dict[str, str] = field(default_factory=dict)
    made_in: dict[str, int] = field(default_factory=dict)

    def add(self, items: list[Object], response: Object, is_kept: bool) -> None:
        self.count += 1
        output = list(map(as_object, as_list(response.get("output"))))
        named = {item["id"]: item for item in output if isinstance(item.get("id"), str)}
        self.made |= named
        self.made_in |= {str(item["call_id"]): self.count for item in output if "call_id" in item}
        reasoning = None
        for name, item in named.items():
            if kind_of(item) == "reasoning":
                reasoning = name
            elif reasoning:
                self.needs[name] = reasoning
        if is_kept:
            self.kept |= named
            self.chains[str(response.get("id", ""))] = items + output

    def resolve(self, items: list[Any]) -> list[Object]:
        """Each reference gives way to its item, if that was kept."""
        return [
            self.kept.get(str(item.get("id")), item) if kind_of(item) == "item_reference" else item
            for item in map(as_object, items)
        ]
