"""Each place where an agent opens, writes or locks is made to fail.

No finished turn is lost, no tool runs for a turn that is known to be unstorable, no lock is left,
and the exit status tells. Signals are in test_cancel.py, and spawning in mcp/test_stdio.py.
"""

import json
import os
import random
import shutil
import subprocess
import time

import pytest
from machine import (
    FILE,
    HANG,
    HEADER,
    hosted,
    lines,
    locks,
    records,
    running,
    runtime,
    send,
    stored,
    turn,
    until,
)
from support import ANSWER, loopcheck

DISK_BYTES = 6000
KILLS = int(os.getenv("KILLS", "4"))
# By default the BEAM maps its compiled code from a file, which a limit on files would forbid.
NO_CODE_FILE = {"ERL_FLAGS": "+JMsingle true"}
REFUND = {"calls": [{"name": "refund", "id": "r1", "arguments": {}}]}


def run_batch(agent, jobs, *words, **options):
    with running(agent, "--batch", *words, env=NO_CODE_FILE, **options) as process:
        out, err = process.communicate(lines(*jobs), timeout=100)
    return process.returncode, list(map(json.loads, out.splitlines())), err.decode()


def filled(path, content, room):
    """The file, with a blank line that leaves it this much room on the disk."""
    path.write_text(content + " " * (DISK_BYTES - room - len(content) - 1) + "\n")


def codes(results):
    return [result["error"]["code"] if result["error"] else result["stop"] for result in results]


def test_a_full_disk(agent, loopcheck_mock):
    folder, earlier = agent.folder, HEADER + turn("Earlier?")
    pausing = {"needs_approval": ["refund"], "on_approval": "pause"}
    words = [
        *agent.config(tools=hosted(loopcheck_mock, refund={"body": "Done."})),
        "--concurrency=1",
    ]
    loopcheck_mock.script(REFUND, ANSWER)
    agent.batch({"conversation": "paused", "config": pausing}, {"trace": "t"}, words=words)
    filled(folder / "paused", (folder / "paused").read_text(), room=5)
    filled(folder / "full", earlier, room=0)
    filled(folder / "nearly", earlier, room=40)
    for name, room in (("full.trace", 0), ("nearly.trace", 400)):
        filled(folder / name, (folder / "t").read_text(), room)
    facts = '{"format":"triloop-facts","version":1}\n{"user":null,"topic":"a","fact":"b"}\n'
    filled(folder / "facts", facts, room=5)
    remember = {"calls": [{"name": "remember", "arguments": {"fact": "Likes rain."}}]}
    loopcheck_mock.script(ANSWER, ANSWER, remember, ANSWER)
    jobs = [
        {"conversation": "full"},
        {"trace": "full.trace"},
        {"conversation": "paused", "decisions": {"r1": True}, "question": None},
        {"conversation": "nearly"},
        {"conversation": "c.jsonl", "trace": "nearly.trace"},
        {"config": {"tools": ["remember"], "facts_file": "facts"}},
    ]
    status, results, err = run_batch(agent, jobs, *words, limits={"FSIZE": DISK_BYTES})
    assert (status, codes(results)) == (1, [*["bad_input"] * 3, "storage", "answer", "answer"])
    assert "nearly.trace cannot be written" in err
    assert "error" in json.loads(results[-1]["messages"][3]["content"])
    assert (len(loopcheck_mock.requests), loopcheck_mock.session.transcript.runs) == (2 + 4, [])
    assert (locks(folder), stored(folder)) == ([], ["Rain?"])

    loopcheck_mock.script(ANSWER | {"times": 6})
    assert run_batch(agent, jobs, *words)[0] == 0, "all go on once there is room"
    assert stored(folder, "full") == stored(folder, "nearly") == ["Earlier?", "Rain?"]
    assert loopcheck("view", folder / "nearly.trace", "--out", folder / "t.html")[0] == 0


def test_no_room_even_for_a_lock(agent, loopcheck_mock):
    status, results, _ = run_batch(agent, [{"conversation": "c.jsonl"}], limits={"FSIZE": 0})
    assert (status, codes(results), loopcheck_mock.requests) == (1, ["bad_input"], [])
    assert locks(agent.folder) == []


def test_files_that_cannot_be_opened_are_found_before_any_request(agent, loopcheck_mock):
    as_anybody = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    if as_anybody and not shutil.which("setpriv"):
        pytest.skip("root may write to anything, and setpriv is not installed")
    for name, mode in (("read-only", 0o444), ("unreadable", 0o200)):
        (agent.folder / name).write_text(HEADER)
        (agent.folder / name).chmod(mode)
    (agent.folder / "shut").mkdir(0o555)
    paths = ["read-only", "unreadable", "shut", "shut/new", "absent/new", "/dev/full"]
    jobs = [{key: path} for path in paths for key in ("conversation", "trace")]
    status, results, err = run_batch(agent, jobs, wrapper=as_anybody)
    assert (status, codes(results), err) == (1, ["bad_input"] * 12, "")
    assert (loopcheck_mock.requests, locks(agent.folder)) == ([], [])


def test_few_descriptors_make_a_batch_slower_and_nothing_else(agent, loopcheck_mock):
    loopcheck_mock.script(ANSWER | {"times": 400, "delay_s": 0.2})
    jobs = [{"conversation": f"{n}.jsonl"} for n in range(400)]
    status, results, err = run_batch(agent, jobs, "--concurrency=400", limits={"NOFILE": 256})
    assert (status, codes(results), err, locks(agent.folder)) == (0, ["answer"] * 400, "", [])
    assert [stored(agent.folder, job["conversation"]) for job in jobs] == [["Rain?"]] * 400


@pytest.mark.parametrize("output", ["closed", "full"])
def test_a_batch_whose_output_is_gone_stops(agent, loopcheck_mock, output):
    if output == "full" and not os.path.exists("/dev/full"):  # noqa: PTH110
        pytest.skip("this system has no /dev/full")
    reading, writing = (
        os.pipe() if output == "closed" else (None, os.open("/dev/full", os.O_WRONLY))
    )
    if reading:
        os.close(reading)
    loopcheck_mock.script(ANSWER | {"times": 50})
    with running(agent, "--batch", "--concurrency=1", *FILE, stdout=writing) as process:
        os.close(writing)
        err = process.communicate(lines(*[{}] * 50), timeout=60)[1]
    assert (process.returncode, b"Standard output cannot be written" in err) == (1, True)
    assert (len(loopcheck_mock.requests), stored(agent.folder)) == (1, ["Rain?"])
    assert locks(agent.folder) == []


def test_a_lock_with_the_agents_own_id_is_stale_and_waiting_jobs_hold_no_slot(
    agent, loopcheck_mock
):
    loopcheck_mock.script(ANSWER, HANG, ANSWER)
    with running(agent, "--batch", "--concurrency=2") as process:
        send(process, lines({}))
        process.stdout.readline()
        (agent.folder / "c.jsonl.lock").write_text(f"{runtime(process).pid}\n")
        send(process, lines(*[{"conversation": "c.jsonl"}] * 5))
        until(lambda: len(loopcheck_mock.requests) == 2, seconds=5)
        send(process, lines({"id": "other"}))
        assert json.loads(process.stdout.readline())["id"] == "other"


def test_a_trace_has_one_header_and_heals_when_torn(three, tmp_path):
    trace, tracing = tmp_path / "t.jsonl", ["--batch", "--trace", "t.jsonl"]

    def all_at_once():
        started = [agent.start(*tracing) for agent in three]
        for process in started:
            send(process, lines(*[{}] * 8))
        assert [process.communicate()[1] for process in started] == [b""] * 3

    all_at_once()
    assert [event["event"] for event in records(trace)].count("start") == 0
    trace.write_bytes(trace.read_bytes() + b'{"at":"20')
    all_at_once()
    whole = [line for line in trace.read_text().splitlines() if line != '{"at":"20']
    assert [json.loads(line)["event"] for line in whole].count("end") == 48
    assert loopcheck("view", trace, "--out", tmp_path / "t.html")[0] == 0


def test_kills_lose_no_finished_turn_and_leave_every_file_readable(agent, loopcheck_mock):
    """KILLS=100 makes it a long run."""
    told, moments = [], random.Random(1)
    config = agent.config(tools=["remember"], facts_file="facts.jsonl", history_messages=4)
    words = ["--batch", *config, *FILE, "--trace", "t.jsonl"]
    for round_ in range(KILLS):
        jobs = [{"id": f"{round_}.{n}", "question": f"{round_}.{n}"} for n in range(50)]
        with running(agent, *words, kill_all=True, stderr=subprocess.DEVNULL) as process:
            send(process, lines(*jobs))
            out = process.stdout.readline()
            time.sleep(moments.uniform(0, 0.05))
            runtime(process).kill()
            out += process.stdout.read()
        told += map(json.loads, out.split(b"\n")[:-1])
    assert agent(*words[1:], "Last?")[0] == 0
    assert {result["stop"] for result in told} == {"answer"}
    assert {result["id"] for result in told} <= set(stored(agent.folder))
    assert len(records(agent.folder / "facts.jsonl")) > 0
    assert loopcheck("view", agent.folder / "t.jsonl", "--out", agent.folder / "t.html")[0] == 0
