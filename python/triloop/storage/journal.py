"""A file of JSON lines that only grows: a header with its version, then one record a line."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from triloop.stop import BadInput
from triloop.support import inputs, json
from triloop.support.fixtures import load
from triloop.support.inputs import BLANKS
from triloop.support.json import Object
from triloop.support.schema import fits
from triloop.support.text import say

NEWEST = {"conversation": 2, "facts": 1, "trace": 1}
SCHEMAS = {
    kind: load(f"schemas/{kind}.schema")["$defs"]["record"] for kind in ("conversation", "facts")
}


@dataclass(frozen=True)
class Journal:
    """The next record goes at `size`, after `prefix`: a header or a line end, if one is missing."""

    path: str
    records: list[Object]
    size: int
    prefix: bytes


def header(kind: str) -> Object:
    return {"format": f"triloop-{kind}", "version": 1}


def check_header(line: bytes, path: str, kind: str) -> Object:
    found = json.as_object(_decode(line))
    if found.get("format") != header(kind)["format"]:
        raise BadInput(say("file.foreign", path=path, kind=kind))
    if found.get("version") not in (1, NEWEST[kind]):
        raise BadInput(say("file.newer", path=path, version=json.encode(found.get("version"))))
    return found


def is_device(path: str) -> bool:
    """Or a pipe: it can be written to, but it keeps nothing, and reading it may never end."""
    with suppress(OSError):
        return Path(path).is_char_device() or Path(path).is_fifo()
    return False


def read(
    path: str,
    kind: str,
    is_sound: Callable[[Object], bool] = lambda record: True,
    shorten: Callable[[bytes], bytes] = lambda line: line,
) -> Journal:
    """Raises BadInput for a damaged file. A torn last line was never finished, and is left out.

    `shorten` takes out of a line what is not worth parsing.
    """
    if is_device(path):
        raise BadInput(say("file.foreign", path=path, kind=kind))
    lines, size, tail = [], 0, b""
    for number, tail in enumerate(
        inputs.file_lines(path) if os.path.lexists(path) else [], start=1
    ):
        size += len(tail)
        lines += [(number, shorten(tail))] if tail.lstrip(BLANKS) else []
    first_line = json.encode(header(kind)).encode()
    if first_line.startswith(b"".join(line for _, line in lines[:2]).strip(BLANKS)):
        return Journal(path, [], 0, first_line + b"\n")
    check_header(lines.pop(0)[1], path, kind)
    if lines and lines[-1][0] == number and tail[-1:] != b"\n" and _decode(lines[-1][1]) is None:
        lines, size, tail = lines[:-1], size - len(tail), b"\n"
    records = [_record(line, f"{path}, line {number},", kind, is_sound) for number, line in lines]
    return Journal(path, records, size, b"" if tail.endswith(b"\n") else b"\n")


def _record(line: bytes, source: str, kind: str, is_sound: Callable[[Object], bool]) -> Object:
    record = _decode(line)
    if record is None or not (fits(SCHEMAS[kind], record) and is_sound(record)):
        raise BadInput(say("file.damaged", source=source))
    return record


def _decode(line: bytes) -> Object | None:
    try:
        return inputs.parse_object(line, "")
    except BadInput:
        return None


@contextmanager
def appending(journal: Journal) -> Iterator[Callable[[Object], None]]:
    """Opens and tries the file now, so that no work is done for a record that cannot be stored.

    A record is on the disk when the function that this gives returns. The caller holds the lock.
    """
    size, prefix = journal.size, journal.prefix

    def put(content: bytes) -> None:
        file.truncate(size)
        while content:
            content = content[file.write(content) :]

    def append(record: Object) -> None:
        nonlocal size, prefix
        with writing(journal.path):
            put(content := prefix + json.to_bytes(record) + b"\n")
            os.fsync(file.fileno())
        size, prefix = size + len(content), b""

    with writing(journal.path):
        file = Path(journal.path).open("ab", buffering=0)  # noqa: SIM115
    with file:
        with writing(journal.path):
            put(b" ")
            file.truncate(size)
        yield append


def raise_version(path: str) -> None:
    """From 1 to 2: the only byte of a journal that is ever overwritten."""
    with writing(path), Path(path).open("r+b", buffering=0) as file:
        if version := re.match(rb'[^}]*"version"\s*:\s*1', file.read(4096)):
            os.pwrite(file.fileno(), b"2", version.end() - 1)


@contextmanager
def writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError:
        raise BadInput(say("file.unwritable", path=path)) from None
