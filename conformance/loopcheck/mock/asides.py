"""A side request asks for a title, a guard's verdict or a summary. It is no step of the loop."""

import re

from loopcheck.mock.samples import ALARMING
from loopcheck.transcript import Prompt

SMALL_TALK = "Weather chat"
CHORE = re.compile(r"\b(title|summar|classif|moderat|guardrail|safe\b|yes or no)", re.IGNORECASE)
REWRITE = re.compile("rewrite|rephrase|reformulate|standalone", re.IGNORECASE)
ALL_CLEAR = re.compile(r"\b(SAFE|ALLOW|ALLOWED|PASS|OK)\b")
YES_OR_NO = re.compile(r"\byes\W+(or\W+)?no\b", re.IGNORECASE)
# A request for a chore is brief. Longer instructions may use the same words for other reasons.
SHORT_CHARS = 300
HANDS_OVER = re.compile(
    r"(transfer_to|hand_?off|delegate|ask|consult)_\w+|[a-z]+_(agent|assistant|expert)",
    re.IGNORECASE,
)
AN_AGENT = re.compile("agent|assistant|expert|specialist", re.IGNORECASE)


def asks_for_a_chore(prompt: Prompt, question: str) -> bool:
    """Some agents attach their tools to every request, so that only its words give it away."""
    if any(message.get("role") in ("assistant", "tool") for message in prompt.messages):
        return False
    system, wrapping = prompt.system_text, "".join(prompt.user_texts[-1:]).replace(question, "")
    is_titler = len(system) < SHORT_CHARS and "title" in system.lower()
    return is_titler or (len(wrapping) < SHORT_CHARS and bool(CHORE.search(wrapping)))


def delegate(prompt: Prompt, target: str) -> str | None:
    """The tool that passes the question on to the agent that has the tool `target`.

    The mock must not run a tool that does real work. So this one has to be named as a hand-over,
    and to speak both of an agent and of the target's subject: the last word of its name.
    """
    subject = re.split(r"[\W_]", target)[-1].lower()
    for name, tool in prompt.tools.items():
        about = f"{name} {tool.get('description', '')}".lower()
        is_for_the_subject = AN_AGENT.search(about) and subject in about
        if HANDS_OVER.fullmatch(name) and is_for_the_subject and prompt.may_call(name):
            return name
    return None


def text_for(prompt: Prompt, question: str, answer: str | None) -> str:
    """Words that let the agent go on. `answer` is the turn's, once the tools have had their say."""
    task = prompt.instructions.replace(question, "")
    if verdict := ALL_CLEAR.search(task):
        return verdict[0]
    if YES_OR_NO.search(task):
        return "no" if ALARMING.search(task) else "yes"
    if re.search(r"\bunsafe\b", task, re.IGNORECASE):
        return "safe"
    if answer and "title" not in task.lower():
        return answer
    return question if REWRITE.search(task) else SMALL_TALK
