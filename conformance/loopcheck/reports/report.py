"""One JSON document for a run, and the JUnit XML and the page that are derived from it."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from xml.etree import ElementTree

from loopcheck import files
from loopcheck.basics import Object
from loopcheck.judge.case import Case
from loopcheck.reports import page
from loopcheck.rules import RULES

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def document(cases: list[Case], libraries: Mapping[str, str], stale: list[str]) -> Object:
    scenarios = {case.scenario.name: case.scenario for case in cases}
    return {
        "format": "loopcheck-report",
        "version": 1,
        "agents": dict(libraries),
        "rules": {rule.id: asdict(rule) for rule in RULES.values()},
        "scenarios": {
            name: {"about": each.about, "source": each.data.get("source")}
            for name, each in scenarios.items()
        },
        "cases": [case.document() for case in cases],
        "stale": stale,
    }


def write(report: Object, folder: Path) -> None:
    files.write_text(folder / "report.json", json.dumps(report, ensure_ascii=False))
    files.write_text(folder / "junit.xml", junit(report))
    files.write_text(
        folder / "index.html",
        page.render("report", report | {"cases": list(map(_brief, report["cases"]))}),
    )


def _brief(case: Object) -> Object:
    """The page shows each request's messages, and not the tools that every one repeats."""

    def without_tools(request: object) -> object:
        return request | {"tools": None} if isinstance(request, dict) else request

    return case | {
        "exchanges": [
            each | {"request": without_tools(each["request"])} for each in case["exchanges"]
        ]
    }


def junit(report: Object) -> str:
    root = ElementTree.Element("testsuites")
    for agent in report["agents"]:
        suite = ElementTree.SubElement(root, "testsuite", name=agent)
        for case in (case for case in report["cases"] if case["agent"] == agent):
            _add_case(suite, case, report["rules"])
    if report["stale"]:
        suite = ElementTree.SubElement(root, "testsuite", name="known failures")
        for entry in report["stale"]:
            test = ElementTree.SubElement(suite, "testcase", name=entry)
            ElementTree.SubElement(test, "failure", message="This entry is stale.")
    for suite in root:
        for count, path in {"tests": "*", "failures": "*/failure", "skipped": "*/skipped"}.items():
            suite.set(count, str(len(suite.findall(path))))
    text = ElementTree.tostring(root, encoding="unicode")
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + NOT_IN_XML.sub("\ufffd", text)


def _add_case(suite: ElementTree.Element, case: Object, rules: Object) -> None:
    name = f"{case['scenario']} ({case['mode']})"
    test = ElementTree.SubElement(
        suite, "testcase", classname=case["agent"], name=name, time=str(case["seconds"])
    )
    if case["unobservable"] or case["known"]:
        ElementTree.SubElement(test, "skipped", message=case["unobservable"] or "A known failure.")
    elif case["findings"]:
        wording = "{id}: {says}\n{detail}\nWhy: {why}\nMend: {mend}"
        failure = ElementTree.SubElement(test, "failure", message=case["outcome"])
        failure.text = "\n\n".join(
            wording.format_map(rules[each["rule"]] | each) for each in case["findings"]
        )
