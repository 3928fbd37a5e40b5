"""The fixture `loopcheck_mock`, which pytest finds wherever loopcheck is installed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from loopcheck.testing import MockServer


@pytest.fixture
def loopcheck_mock() -> Iterator["MockServer"]:
    """A strict mock on loopback, which speaks chat completions, Responses and Messages."""
    from loopcheck.testing import mock_server  # every pytest run loads this module

    with mock_server() as server:
        yield server
