import asyncio

import pytest
from loopcheck import agents
from loopcheck.basics import LANGUAGES
from support import Launcher


@pytest.fixture(scope="session")
def built():
    return {language: asyncio.run(agents.build(language)) for language in LANGUAGES}


@pytest.fixture(params=LANGUAGES)
def agent(request, built, loopcheck_mock, tmp_path):
    """One of our agents as a command, in an empty folder, pointed at the test's own mock."""
    return Launcher(request.param, loopcheck_mock.base_url, tmp_path)
