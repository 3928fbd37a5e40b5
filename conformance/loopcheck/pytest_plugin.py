"""The fixture `loopcheck_mock`, which pytest finds wherever loopcheck is installed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from loopcheck.testing import MockServer


@pytest.fixture
def loopcheck_mock() -> Iterator["MockServer"]:
    """A strict mock of a chat completions server, on loopback."""
    from loopcheck.testing import mock_server  # every pytest run loads this module

    with mock_server() as server:
        yield server
