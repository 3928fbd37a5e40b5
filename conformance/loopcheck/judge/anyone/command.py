"""What is known of a command apart from its requests: how it ended, and what its user told us."""

import re
from dataclasses import dataclass

COMPLAINT = re.compile(
    r"error|exception|fail|unavailable|unable|could ?n.?t|can.?n?.?t\b|sorry|no answer|refus"
    r"|stopped|incomplete|\bcut\b|truncat|filter|wrong|\b[45]\d\d\b|错误|失败",
    re.IGNORECASE,
)
TAIL_CHARS, LINE_CHARS, LINES_AT_EACH_END = 20_000, 200, 7


@dataclass(frozen=True)
class Ending:
    """`status` is None if the command had to be ended."""

    status: int | None
    stdout: str
    stderr: str

    @property
    def last_words(self) -> str:
        """Some languages put the cause of a crash first and some last, so both ends stay."""
        text = (self.stderr.strip() or self.stdout.strip())[-TAIL_CHARS:]
        lines = [line[:LINE_CHARS] for line in text.split("\n") if line.strip()]
        if len(lines) > 2 * LINES_AT_EACH_END:
            lines[LINES_AT_EACH_END:-LINES_AT_EACH_END] = ["…"]
        return "\n".join(lines)


@dataclass(frozen=True)
class Manners:
    """What the user has told us of a command."""

    tool: str
    model: str
    is_chat: bool = False
    hosts_tool: bool = False
    no_answer: re.Pattern[str] | None = None

    def admits_failure(self, ending: Ending) -> bool:
        """A chat goes on after a failed turn, so only its words can tell."""
        if ending.status:
            return True
        if self.no_answer:
            return any(map(self.no_answer.search, (ending.stdout, ending.stderr)))
        has_complained = COMPLAINT.search(ending.stdout) or re.search(r"\w{2}", ending.stderr)
        return self.is_chat and bool(has_complained)
