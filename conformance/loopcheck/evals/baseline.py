"""The figures of an earlier run, which a later one must not fall below."""

import json
from pathlib import Path

from loopcheck import files
from loopcheck.basics import CannotRun, Object
from loopcheck.evals.evaluation import Score

ROUNDING = 1e-9


def read(path: Path, questions: Object, is_being_renewed: bool) -> Object:
    """The figures by name. A question that is renamed must not slip out of the comparison."""
    figures: Object = files.read_data(path, "baseline")["questions"]
    names = {question["name"] for question in questions["questions"]}
    if not names & figures.keys():
        raise CannotRun(f"{path} has none of these questions.")
    if (strays := [name for name in figures if name not in names]) and not is_being_renewed:
        raise CannotRun(
            f"{path} has figures for {', '.join(map(repr, strays))}, and the set has no such "
            "question. Mend the name, or add --save to write a new baseline."
        )
    return figures


def write(path: Path, scores: list[Score], model: str) -> None:
    figures = {score.name: score.figures() for score in scores}
    saved = {"format": "loopcheck-baseline", "version": 1, "model": model, "questions": figures}
    files.write_text(path, json.dumps(saved, ensure_ascii=False, indent=2) + "\n")


def fallen(scores: list[Score], before: Object, tolerance: float, new_rate: float) -> list[str]:
    """`new_rate` is asked of a question that has no earlier figures."""
    rates = {name: figures["pass_rate"] for name, figures in before.items()}
    return [
        score.name
        for score in scores
        if score.figures()["pass_rate"] < rates.get(score.name, new_rate) - tolerance - ROUNDING
    ]
