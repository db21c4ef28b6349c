"""Remakes the pictures in docs/pictures, by doing in Chromium what docs/tutorial.md says.

./run test --version && .venv/bin/python media/make_screenshots.py
"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page, expect, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from studio_driving import append, button, drawn, running, words

DOCS = Path(__file__).parents[1] / "docs"
WINDOW = {"width": 1360, "height": 850}
# The temporary folder's path would mean nothing to a reader.
PATHS, BLUR = "main.publish code, .saved > .help", "(e) => { e.style.filter = 'blur(5px)' }"
PATIENCE_MS = 600_000
SETTLE_MS = 1500
MOTION_MS = 6000
QUESTION = {
    "Question": "A student is at the bottom of the map. Which marks are their best?",
    "Choice A": "Maths and Physics",
    "Choice B": "English and History",
    "Why it is right": "PC2 runs from the sciences, at the bottom, to the arts, at the top.",
}


def main() -> None:
    expect.set_options(timeout=PATIENCE_MS)
    with (
        tempfile.TemporaryDirectory(prefix="lessons-") as folder,
        running(folder, "--no-open", "--port", 0) as studio,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport=WINDOW)
        page = context.new_page()
        page.goto(studio.address)
        read_the_table(page)
        tell_the_story(page)
        publish(page)
        present(opened(page, "Open the slides"))
        study(opened(page, "Open the course page"))


def read_the_table(page: Page) -> None:
    page.get_by_text("Drop a spreadsheet here").wait_for()
    shoot(page, "start")
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Choose a file…").click()
    chooser.value.set_files(DOCS / "simulated-marks.xlsx")
    button(page, 'It means "missing"').wait_for()
    shoot(page, "table-question")
    button(page, 'It means "missing"').click()
    link(page, "On to the story").wait_for()
    page.get_by_label("Role of Total").select_option(label="Not used")
    expect(page.get_by_role("region", name="What students will see")).not_to_contain_text("more")
    page.get_by_label("Role of Total").scroll_into_view_if_needed()
    shoot(page, "table")
    link(page, "On to the story").click()


def tell_the_story(page: Page) -> None:
    page.get_by_label("Only the short story").check()
    button(page, "Look and voice").click()
    page.get_by_label("Title of the lesson").fill("What do six marks tell us?")
    button(page, "Names").click()
    page.get_by_label("What PC1 means").fill("overall attainment")
    page.get_by_label("What PC2 means").fill("arts against sciences")
    button(page, "Done").click()

    go_to(page, "From many dimensions to two", "The groups mostly separate")
    append(words(page), " Where would you be on this map?")
    drawn(page)
    shoot(page, "story")

    go_to(page, "Reading the components", "PC2 is arts against sciences")
    button(page, "Add a question").click()
    for name, text in QUESTION.items():
        words(page, name).fill(text)
    drawn(page)
    shoot(page, "story-question")
    link(page, "On to publishing").click()


def publish(page: Page) -> None:
    button(page, "Make the video").click()
    expect(link(page, "Download the video")).to_be_visible()
    page.locator("video").evaluate("(video) => { video.currentTime = 90; video.controls = false }")
    button(page, "Show the folder").scroll_into_view_if_needed()
    shoot(page, "publish")


def present(page: Page) -> None:
    open_at(page, "components/5")
    page.wait_for_timeout(MOTION_MS)
    page.mouse.move(600, 400)
    shoot(page, "slides")
    open_at(page, "components/4/q1")
    page.wait_for_timeout(MOTION_MS)
    shoot(page, "slides-question")
    open_at(page, "rotation/2")
    page.wait_for_timeout(MOTION_MS)
    page.keyboard.press("t")
    shoot(page, "slides-figure")


def study(page: Page) -> None:
    page.locator("#Questions").get_by_text(QUESTION["Question"]).click()
    page.evaluate("scrollTo(0, 0)")
    shoot(page, "page")


def go_to(page: Page, chapter: str, headline: str) -> None:
    drawn(page)
    page.locator(".chapter").get_by_text(chapter).click()
    page.locator(".tile", has_text=headline).click()
    expect(words(page, "Headline")).to_have_text(headline)


def open_at(page: Page, place: str) -> None:
    page.evaluate("(place) => { location.hash = place }", place)


def link(page: Page, name: str) -> Locator:
    return page.get_by_role("link", name=name, exact=True)


def opened(page: Page, name: str) -> Page:
    with page.expect_popup() as popup:
        link(page, name).click()
    popup.value.wait_for_load_state()
    return popup.value


def shoot(page: Page, name: str) -> None:
    page.wait_for_function("[...document.images].every((i) => i.complete || i.loading == 'lazy')")
    page.wait_for_timeout(SETTLE_MS)
    for path in page.locator(PATHS).all():
        path.evaluate(BLUR)
    with Image.open(io.BytesIO(page.screenshot())) as picture:
        picture.save(DOCS / "pictures" / f"{name}.webp", quality=88, method=6)


if __name__ == "__main__":
    main()
