"""How long the studio keeps a teacher waiting: from a click or a key until Chromium shows it.

Prints the seconds when run alone, as `studio_speed.py FOLDER SMALL.csv WIDE.csv LONG.csv`.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

Seconds = dict[str, float]

SETTLE_MS = 6000
"""While a teacher looks at a new screen, the workers start."""
WATCH_FOR_FREEZES = """() => {
    window.longest = 0;
    let last = performance.now();
    setInterval(() => {
        window.longest = Math.max(window.longest, performance.now() - last);
        last = performance.now();
    }, 10);
}"""


def measure(folder: Path, small: Path, wide: Path, long: Path) -> Seconds:
    folder.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(300_000)
        starts = []
        for _ in range(3):
            start = time.perf_counter()
            with studio(folder) as address:
                page.goto(address)
                until(page, "[...document.images].filter((i) => i.naturalWidth).length === 3")
                starts.append(time.perf_counter() - start)
        with studio(folder) as address:
            parts = (story(page, address), tables(page, address, small, wide, long))
        return {"first screen": median(starts), **parts[0], **parts[1]}


@contextmanager
def studio(folder: Path) -> Iterator[str]:
    command = [sys.executable, "-P", "-m", "pca_explainer", "studio", "--no-open", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def until(page: Page, condition: str, old: object = None) -> None:
    page.wait_for_function(f"(old) => {condition}", arg=old)


def timed(act: Callable[[], object], page: Page, condition: str, old: object = None) -> float:
    start = time.perf_counter()
    act()
    until(page, condition, old)
    return time.perf_counter() - start


def story(page: Page, address: str) -> Seconds:
    """The middle beat of each chapter of the core lesson; the median counts."""
    page.goto(address)
    page.get_by_role("button", name="The whole lesson").click()
    page.wait_for_selector(".tile img")
    pictures, videos, shown = [], [], "document.querySelector('.stage > img')"
    for chapter in page.locator(".chapter").all():
        chapter.click()
        page.wait_for_timeout(SETTLE_MS)
        beats = page.locator(".tile:has(img)")
        beats.nth(beats.count() // 2).click()
        page.get_by_role("textbox", name="Headline").press("Control+End")
        is_new = f"{shown}.src !== old && {shown}.complete"
        old = page.evaluate(f"{shown}.src")
        pictures.append(timed(lambda: page.keyboard.insert_text(" too"), page, is_new, old))
        page.get_by_role("textbox", name="Words", exact=True).press("Control+End")
        page.keyboard.insert_text(f" This is new sentence number {len(videos)}.")
        play = page.get_by_role("button", name="Play this beat")
        videos.append(timed(play.click, page, "document.querySelector('video')?.readyState > 2"))
    return {
        "an edited beat's picture": median(pictures),
        "an edited beat's video": median(videos),
        "  the slowest beat tried, picture": max(pictures),
        "  the slowest beat tried, video": max(videos),
    }


def tables(page: Page, address: str, small: Path, wide: Path, long: Path) -> Seconds:
    def opened(table: Path) -> float:
        page.goto(address)
        page.evaluate(WATCH_FOR_FREEZES)
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Choose a file…").click()
        return timed(
            lambda: chooser.value.set_files(table), page, "document.querySelector('#held')"
        )

    def changed(column: int) -> float:
        role = page.get_by_label(f"Role of m{column}", exact=True)
        size = "document.querySelector('.reading > p').textContent"
        old = page.evaluate(size)
        return timed(lambda: role.select_option(label="Not used"), page, f"{size} !== old", old)

    first_map = opened(small)
    opened(wide)
    return {
        "150 × 20, first map": first_map,
        "map after a change of role, 10,000 × 50": median(map(changed, range(5))),
        "1,000,000 × 20, first map": opened(long),
        "  map after a change of role": changed(0),
        "  the page's longest freeze": page.evaluate("window.longest") / 1000,
    }


if __name__ == "__main__":
    for what, seconds in measure(*map(Path, sys.argv[1:])).items():
        print(f"{seconds:6.2f} s  {what}")
