"""The report and the trace, in a real browser."""

import json

from playwright.sync_api import expect
from support import CALL, Launcher, loopcheck

from loopcheck.reports import report

MARKUP = "</script><img src=x onerror=\"document.title='run'\"><!--"


def test_the_report_marks_the_message_at_fault(page, built, tmp_path):
    (tmp_path / "mine").mkdir()
    replies = [{"calls": [{"result": "sun"}]}, {"content": MARKUP}]
    data = {
        "about": MARKUP,
        "source": "javascript:alert(1)",
        "question": MARKUP,
        "replies": replies,
    }
    (tmp_path / "mine/wrong.json").write_text(json.dumps(data))
    (tmp_path / "mine/right.json").write_text(json.dumps(data | {"replies": replies[1:]}))
    assert loopcheck("run", "--scenarios", tmp_path / "mine", "--report", tmp_path)[0] == 1

    page.goto((tmp_path / "index.html").as_uri())
    expect(page.locator("tbody tr:visible")).to_have_count(1)
    page.get_by_label("Only those with findings").uncheck()
    expect(page.locator("tbody tr:visible")).to_have_count(2)
    page.get_by_role("row", name="mine/wrong").get_by_title("elixir, plain").press("Enter")
    expect(page.locator("dialog section")).to_have_count(3)
    expect(page.locator(".at-fault").first).to_contain_text('R5tool for call_0_0{"city":"Paris"')
    expect(page.locator(".message.user pre").first).to_have_text(MARKUP)
    expect(page.locator("img, a, .differs")).to_have_count(0)

    document = json.loads((tmp_path / "report.json").read_text())
    document["cases"][1]["results"][0]["messages"][-1]["content"] = "Something else."
    report.write(document, tmp_path)
    page.reload()
    page.get_by_label("Only those with findings").uncheck()
    page.get_by_role("row", name="mine/right").get_by_title("python, plain").click()
    expect(page.locator(".differs pre")).to_have_text(["Something else."])


def test_the_trace_shows_what_the_model_saw(page, built, loopcheck_mock, tmp_path):
    agent = Launcher("python", loopcheck_mock.base_url, tmp_path)
    loopcheck_mock.script({"content": "One."}, {"status": 500}, CALL, {"content": MARKUP})
    config = agent.config(
        history_messages=3, needs_approval=["get_current_weather"], retry_base_s=0
    )
    agent(*config, "--trace", "t.jsonl", stdin=f"first\n{MARKUP}\n".encode())
    with (tmp_path / "t.jsonl").open("ab") as trace:
        trace.write(b'{"event": "tu\xe5')
    assert loopcheck("view", tmp_path / "t.jsonl")[0] == 0

    page.goto((tmp_path / "t.jsonl.html").as_uri())
    turn = page.locator(".turn").last
    for text in ("Failed after", "Tried again", "get_current_weather was denied"):
        expect(turn).to_contain_text(text)
    turn.get_by_text("The model saw 4 messages, with 2 left out").click()
    expect(turn.locator("details .message.user pre")).to_have_text([MARKUP])
    expect(page.locator("img")).to_have_count(0)
