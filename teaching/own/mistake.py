"""What is wrong with a run, in words for a learner."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mistake:
    """`request` counts from 0. Without a `mend`, the check's own advice applies."""

    what: str
    mend: str | None = None
    request: int | None = None
