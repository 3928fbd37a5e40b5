"""The site, built from the real source and read in a real browser."""

import pytest
from playwright.sync_api import expect

from loopcheck.basics import SOURCES, CannotRun
from teaching import excerpts, site, sizes


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """Building it fails on a stale excerpt, and on a broken link anywhere in the docs."""
    return site.build(tmp_path_factory.mktemp("site"))


@pytest.mark.parametrize(
    ("file", "name", "first", "last"),
    [
        ("python/triloop/loop.py", "Loop.think", "def think(", "return reply.calls"),
        ("clojure/src/triloop/loop.clj", "step", "(defn step", "max-steps)) max-steps)))"),
        ("elixir/lib/triloop/support/text.ex", "cut", '@doc """', "end"),
        ("elixir/lib/triloop/loop.ex", "limit", "defp limit(_conversation, true", "do: nil"),
    ],
)
def test_an_excerpt_is_cut_by_name(file, name, first, last):
    text = excerpts.find(SOURCES / file, name).text.strip()
    assert (text[: len(first)], text[-len(last) :]) == (first, last)
    with pytest.raises(CannotRun, match="no longer defines"):
        excerpts.find(SOURCES / file, name[:-1])


def test_the_step_through_lights_each_language_by_keyboard(index, page):
    page.goto(index.as_uri())
    expect(page.locator(".messages li:visible")).to_have_count(2)
    page.get_by_role("button", name="Next").press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".messages li:visible").last).to_contain_text('"condition":"rain"')
    for language, line in {
        "Python": "def act(",
        "Clojure": "(defn act",
        "Elixir": "defp act(",
    }.items():
        expect(page.locator(f".tour .{language} .lit").first).to_contain_text(line)


def test_a_phone_gets_tabs_and_no_sideways_scrolling(index, page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(index.as_uri())
    page.get_by_role("button", name="Elixir").last.press("Enter")
    expect(page.locator(".column:visible:not(.Elixir)")).to_have_count(0)
    assert page.locator(".column:visible").count() == page.locator(".three").count() > 11
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_slides_turn_by_keyboard(index, page):
    page.goto((index.parent / "docs/workshop/slides.md.html").as_uri())
    page.keyboard.press("ArrowRight")
    expect(page.locator(".slide").nth(1)).to_be_in_viewport(ratio=0.9)


def test_the_study_states_the_sizes_as_they_are():
    assert sizes.table() in (SOURCES / "docs/study.md").read_text()
