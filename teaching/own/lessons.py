"""The lessons, and the checks that each puts a program through.

A check is a loopcheck scenario in checks/LESSON.yaml, with `mend` as its advice and these keys
added. `<a>` stands for a number that is new in each run, and `<folder>` for the notes' parent.

    notes        the files in $NOTES_DIR; `notes_after` has those that must have changed
    protocol     the value of $LLM_PROTOCOL
    orders       words of a note, which only a tool message may hold
    blank_line   on a turn: an empty line is typed before its question
    waits        on a reply: the stream halts until its first words are on standard output
    gives        on a call: the note whose text its result must hold
    fails        on a call: its result must be an error that holds this text
    user         on a call: what is typed once the call is shown, or null to end the input
"""

import json
import random
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import yaml

from loopcheck.basics import Object
from loopcheck.scenarios.scenario import Scenario, Turn
from teaching.workshop import pages


@dataclass(frozen=True)
class Check:
    lesson: int
    name: str
    data: Object

    def filled_in(self, folder: Path) -> "Check":
        """So that no program can know a question, an answer or a note beforehand."""
        numbers = dict(zip("abcd", random.sample(range(10_000, 100_000), 4), strict=True))
        text = re.sub("<([a-d])>", lambda mark: str(numbers[mark[1]]), json.dumps(self.data))
        text = text.replace("<folder>", json.dumps(str(folder))[1:-1])
        return replace(self, data=json.loads(text))

    @cached_property
    def scenario(self) -> Scenario:
        return Scenario(f"{self.lesson}/{self.name}", self.data)

    @cached_property
    def turns(self) -> list[Turn]:
        return self.scenario.turns()

    @property
    def is_chat(self) -> bool:
        return "turns" in self.data

    @property
    def protocol(self) -> str:
        return str(self.data.get("protocol", "chat"))

    @property
    def notes(self) -> dict[str, str]:
        return dict(self.data.get("notes", {}))

    @property
    def mend(self) -> str:
        return str(self.data["mend"])


@dataclass(frozen=True)
class Lesson:
    number: int
    title: str
    checks: list[Check]

    @classmethod
    def read(cls, path: Path) -> "Lesson":
        number, data = int(path.stem), yaml.safe_load(path.read_bytes())
        return cls(number, data["title"], [Check(number, *each) for each in data["checks"].items()])

    @property
    def pages(self) -> list[str]:
        return pages("own", f"{self.number}-*.md")


LESSONS = {
    lesson.number: lesson
    for lesson in map(Lesson.read, sorted(Path(__file__).with_name("checks").glob("*.yaml")))
}


def checks_up_to(last: int) -> list[Check]:
    """The lesson's own come first: that is where the new code is, and the advice on it."""
    return [check for number in (last, *range(1, last)) for check in LESSONS[number].checks]
