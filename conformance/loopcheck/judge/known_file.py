"""Reading a known-failures file, and changing it in place so that all its comments stay."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from loopcheck import files
from loopcheck.basics import CannotRun

HEADING = "# Known failures for loopcheck: a scenario, and the rules that it breaks.\n"
COMMENT = re.compile(r"(?<!\S)#.*")
BARE_GLOB = re.compile(r"^\*\S*:", re.MULTILINE)

Entries = dict[str, list[str]]


def read(path: Path) -> Entries:
    if not path.exists():
        raise CannotRun(f"{path} does not exist. Create it with --update-known-failures.")
    if path.suffix == ".json":
        return files.read_data(path, "known") or {}
    if glob := BARE_GLOB.search(text := files.read_text(path)):
        raise CannotRun(f'{path}: YAML needs quotes around a leading *. Write "{glob[0][:-1]}":')
    if not files.read_data(path, "known"):
        return {}
    # A loader keeps only the last of two entries for one name, and a merge often leaves two.
    entries: Entries = {}
    for key, rules in _pairs(text):
        listed = [*entries.get(key.value, []), *(rule.value for rule in rules.value)]
        entries[key.value] = list(dict.fromkeys(listed))
    return entries


def _pairs(text: str) -> list[tuple[Any, Any]]:
    root = yaml.compose(text, files.LOADER)
    return root.value if isinstance(root, yaml.MappingNode) else []


def write(path: Path, entries: Entries) -> None:
    old = files.read_text(path) if path.exists() else HEADING
    if path.suffix == ".json":
        new = json.dumps(entries, ensure_ascii=False, indent=2) + "\n"
    else:
        new = _rewritten(old.replace("\r\n", "\n"), entries)
    files.write_text(path, new.replace("\n", "\r\n") if "\r\n" in old else new)


def _rewritten(text: str, entries: Entries) -> str:
    """Braces and anchors do not survive an edit by lines. Such a file is laid out anew."""
    with suppress(yaml.YAMLError):
        edited = _edited(text if text.endswith("\n") or not text else f"{text}\n", entries)
        if (yaml.load(edited, files.LOADER) or {}) == entries:
            return edited
    return _comments(text) + "".join(f"{_spelled(*entry)}\n" for entry in entries.items())


def _edited(text: str, entries: Entries) -> str:
    """Only the lines of an entry that changes are touched. New entries go at the end."""
    lines, unwritten = [f"{line}\n" for line in text.splitlines()], dict(entries)
    for key, listed in _pairs(text):
        rules = unwritten.pop(key.value, [])
        if rules and rules == [rule.value for rule in listed.value]:
            continue
        last = listed.value[-1] if listed.value and not listed.flow_style else listed
        first, end = key.start_mark.line, last.end_mark.line + 1
        comments = _comments("".join(lines[first:end]))
        if not rules:
            new = comments
        elif end == first + 1 and comments:
            new = f"{_spelled(key.value, rules)}  {comments}"
        else:
            new = f"{comments}{_spelled(key.value, rules)}\n"
        lines[first:end] = [new] + [""] * (end - first - 1)
    return "".join([*lines, *(f"{_spelled(*entry)}\n" for entry in unwritten.items())])


def _comments(text: str) -> str:
    return "".join(f"{comment}\n" for comment in COMMENT.findall(text))


def _spelled(key: str, rules: list[str]) -> str:
    return yaml.safe_dump({key: rules}, default_flow_style=None, allow_unicode=True).strip()
