"""Retakes the README's picture of the step-through. `make picture` runs this."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from loopcheck.basics import SOURCES

PICTURE = SOURCES / "docs/side-by-side.png"
# The step at which the tool's result joins the messages.
STEP = 5


def take(page: Page, front: Path, picture: Path) -> None:
    page.set_viewport_size({"width": 1600, "height": 1000})
    page.goto(front.resolve().as_uri())
    page.get_by_role("button", name=f"Step {STEP}").click()
    page.locator(".tour").screenshot(path=picture)


if __name__ == "__main__":
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        sys.exit("The picture is taken with chromium or google-chrome, and neither is installed.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        take(browser.new_page(), Path(sys.argv[1]), PICTURE)
