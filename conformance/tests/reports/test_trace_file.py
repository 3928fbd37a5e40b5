"""Reading a trace that is torn, long, or no trace at all."""

import tracemalloc

import pytest
from click.testing import CliRunner
from trace_lines import HEADER, event, saved, step, turn

from loopcheck.basics import CannotRun
from loopcheck.commands.view import view
from loopcheck.judge import traces
from loopcheck.reports.trace_file import TraceFile

EVENTS = [HEADER, *turn(0, "One?", step()), *turn(1, "Two?", step())]
SECOND = EVENTS.index(event("turn", turn=1))


def read(tmp_path, content):
    (tmp_path / "t").write_bytes(content)
    file = TraceFile(tmp_path / "t")
    return list(file.events()), file.torn


@pytest.mark.parametrize("stump", [b'{"event": "tu\xe5', b'{"message": {"role": "user"}', b"\0\0"])
@pytest.mark.parametrize("newline", [b"", b"\n"])
def test_a_torn_line_loses_no_other_event(tmp_path, stump, newline):
    content = saved(EVENTS[:SECOND]) + stump + newline + saved(EVENTS[SECOND:])
    assert read(tmp_path, content) == (EVENTS, [SECOND + 1])


def test_a_line_that_lacks_only_its_end_is_read_too(tmp_path):
    assert read(tmp_path, saved(EVENTS[:SECOND]).strip() + saved(EVENTS[SECOND:]))[0] == EVENTS


@pytest.mark.parametrize("change", [{"turn": "1"}, {"event": "end"}, {"other": 1}])
def test_a_bad_line_is_refused_even_after_sound_ones_like_it(tmp_path, change):
    with pytest.raises(CannotRun, match=f"line {len(EVENTS) + 1}, is not a line"):
        read(tmp_path, saved([*EVENTS, EVENTS[SECOND] | change]))


@pytest.mark.parametrize("lost", range(1, len(EVENTS)))
def test_a_trace_opens_whichever_line_it_lost(tmp_path, lost):
    (tmp_path / "t").write_bytes(saved(EVENTS[:lost] + EVENTS[lost + 1 :]))
    assert CliRunner().invoke(view, [str(tmp_path / "t")]).exit_code == 0


def test_the_judge_still_refuses_a_trace_that_lacks_earlier_turns():
    with pytest.raises(LookupError, match="the turns before turn 2 of c"):
        traces.turns(EVENTS[SECOND:])


@pytest.mark.parametrize(
    "events",
    [
        lambda count: turn(0, "Go.", *[step()] * count),
        lambda count: [each for n in range(count) for each in turn(n, "Go.", step())],
    ],
    ids=["one turn", "many turns"],
)
def test_a_page_costs_memory_and_space_linear_in_the_steps(tmp_path, events):
    def cost(count):
        (tmp_path / "t").write_bytes(saved(events(count)))
        tracemalloc.start()
        assert CliRunner().invoke(view, [str(tmp_path / "t"), "--last", "9999"]).exit_code == 0
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak, (tmp_path / "t.html").stat().st_size

    assert all(large < 4.5 * small for small, large in zip(cost(200), cost(800), strict=True))
