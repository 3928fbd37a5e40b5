"""A learner's program while it runs: one can type into it, and watch what it prints."""

import asyncio
import shlex
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from loopcheck.drivers import agents
from loopcheck.judge.anyone.command import Ending

OUTPUT_BYTES = 2**20


@dataclass(frozen=True)
class Command:
    """A line for the shell, and the folder in which it is run."""

    line: str
    folder: Path = Path()

    @property
    def files(self) -> list[Path]:
        """The files and folders that the line names."""
        try:
            words = shlex.split(self.line)
        except ValueError:
            return []
        paths = [self.folder / Path(word).expanduser() for word in words if word[:1] != "-"]
        return [path for path in paths if len(path.name) < 200 and path.exists()]


@dataclass
class Program:
    process: Process
    out: bytearray = field(default_factory=bytearray)
    err: bytearray = field(default_factory=bytearray)

    @property
    def stdout(self) -> str:
        return self.out.decode(errors="replace").replace("\r\n", "\n")

    @property
    def stderr(self) -> str:
        return self.err.decode(errors="replace")

    @property
    def screen(self) -> str:
        return f"{self.stdout}\n{self.stderr}"

    @property
    def ending(self) -> Ending:
        return Ending(self.process.returncode, self.stdout, self.stderr)

    def type(self, line: str | None) -> None:
        """None ends the input, as Ctrl-D does."""
        keyboard = self.process.stdin
        assert keyboard
        if line is None:
            keyboard.close()
        elif not keyboard.is_closing():
            keyboard.write(f"{line}\n".encode())


@asynccontextmanager
async def running(
    command: Command, arguments: list[str], env: Mapping[str, str]
) -> AsyncIterator[Program]:
    """An argument is never part of the shell's text. All output is in once the block has ended."""
    script = f'cd {shlex.quote(str(command.folder.absolute()))}\n{command.line.strip()} "$@"'
    async with agents.process(["sh", "-c", script, "sh", *arguments], env) as process:
        program = Program(process)
        readers = [
            asyncio.create_task(_collect(process.stdout, program.out)),
            asyncio.create_task(_collect(process.stderr, program.err)),
        ]
        yield program
    await asyncio.gather(*readers)


async def _collect(stream: asyncio.StreamReader | None, kept: bytearray) -> None:
    while stream and (data := await stream.read(2**16)):
        kept += data
        del kept[:-OUTPUT_BYTES]
