"""FILE.vectors, beside a conversation's file. It is only a cache, so no fault of it is an error.

After a header, each embedding has its key, its size and its numbers, all little-endian.
"""

from __future__ import annotations

import re
import struct
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from triloop.conversation import Turn, vector_key
from triloop.support import json
from triloop.support.vectors import Vector, unit

HEADER = b'{"format":"triloop-vectors","version":1}\n'
ENTRY = struct.Struct("<16sI")
# A conversation's own notes may have embeddings too, as JSON, which is slow to read.
NOTE = re.compile(rb'"vector ([0-9]+) ([^"\\]*)":\s*\[')


def read(path: str) -> tuple[dict[bytes, Vector], int]:
    """The embeddings, and where the next one goes."""
    found, size = {}, 0
    with suppress(OSError, EOFError, ValueError, struct.error), _beside(path).open("rb") as file:
        size = len(HEADER) if file.read(len(HEADER)) == HEADER else 0
        while size:
            key, count = ENTRY.unpack(file.read(ENTRY.size))
            (vector := array("f")).fromfile(file, min(count, 2**20))
            found[key], size = vector, file.tell()
    return found, size


def append(path: str, size: int, vectors: Iterable[tuple[bytes, Vector]]) -> None:
    with suppress(OSError), _beside(path).open("a+b") as file:
        file.seek(0)
        if HEADER.startswith(file.read(len(HEADER))):
            file.truncate(size)
            file.write(b"" if size else HEADER)
            file.writelines(ENTRY.pack(key, len(each)) + each.tobytes() for key, each in vectors)


def without_noted(line: bytes) -> bytes:
    """A conversation's line, with an empty list for each embedding."""
    kept, start = [], 0
    for note, end in _notes(line):
        kept.append(line[start : note.end()])
        start = end
    return b"".join([*kept, line[start:]])


def noted(path: str, history: list[Turn]) -> Iterator[tuple[bytes, Vector]]:
    """The embeddings in a conversation's own notes."""
    with suppress(OSError, ValueError, TypeError, IndexError), Path(path).open("rb") as file:
        for line in file:
            for note, end in _notes(line):
                numbers = json.decode(f"[{line[note.end() : end].decode()}]")
                yield vector_key(history[int(note[1])], note[2].decode()), unit(numbers)


def _notes(line: bytes) -> Iterator[tuple[re.Match[bytes], int]]:
    """Where each embedding begins and ends."""
    end = 0
    while (note := NOTE.search(line, end)) and (end := line.find(b"]", note.end())) > 0:
        yield note, end


def _beside(path: str) -> Path:
    return Path(f"{path}.vectors")
