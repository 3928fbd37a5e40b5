"""What the three agents agree on, read from the data files that they share."""

import json
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parents[1] / "data"


def load(name: str) -> Any:
    return json.loads((FOLDER / f"{name}.json").read_bytes())


LIMITS: dict[str, int] = load("limits")
PROVIDERS: dict[str, Any] = load("providers")
