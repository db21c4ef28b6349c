"""Both pages on hosts that are slow, fall silent or hang up, and where no video loads unasked."""

import threading

import pytest
from browsing import (
    PlainHost,
    RangeHost,
    open_course,
    press,
    serving,
    set_speed,
    video_state,
    wait_at,
    wait_at_frame,
)
from playwright.sync_api import expect

pytest_plugins = ["browsing"]

# Chromium then withholds `loadedmetadata` until play(), as iOS may.
NO_PRELOAD = ('preload="metadata"', 'preload="auto"')


def test_without_ranges_the_last_chapter_asked_for_plays_once_loaded(page, rendered, manifest):
    released = threading.Event()

    class SlowHost(PlainHost):
        def copyfile(self, source, output):
            if self.path.endswith(".mp4"):
                output.write(source.read(len(source.peek()) + 200_000))
                released.wait()
            super().copyfile(source, output)

    with serving(rendered, SlowHost) as address:
        try:
            open_course(page, address)
            set_speed(page, 0)
            page.locator(".passage button").nth(2).click()
            page.locator(".posters [data-time]").nth(1).click()
            expect(page.locator("#trouble")).to_contain_text("Loading the video")
            assert video_state(page, "paused")
        finally:
            released.set()
        wait_at(page, manifest.chapters[1].start / manifest.fps)
    assert not video_state(page, "paused")
    expect(page.locator("#trouble")).to_be_empty()


@pytest.mark.parametrize(("stalls", "sign"), [(True, "Waiting"), (False, "connection is lost")])
def test_the_slides_wait_for_their_host_and_recover(page, rendered, manifest, stalls, sign):
    mended = threading.Event()

    class FailingHost(RangeHost):
        def parse_request(self):
            understood = super().parse_request()
            if understood and self.path.endswith(".mp4"):
                return mended.wait(None if stalls else 0)
            return understood

    with serving(rendered, FailingHost) as address:
        try:
            page.goto(f"{address}/slides.html#projection/2", wait_until="domcontentloaded")
            press(page, "PageUp")
            expect(page.locator(".trouble")).to_contain_text(sign)
        finally:
            mended.set()
        chapter = manifest.chapters[1]
        wait_at_frame(page, chapter.start + chapter.beats[0].motion_end, manifest.fps)
    expect(page.locator(".trouble")).to_be_empty()


def test_a_host_without_the_video_is_not_called_disconnected(page, manifest, republish):
    folder = republish(manifest)
    (folder / "lesson.mp4").unlink()
    with serving(folder, PlainHost) as address:
        page.goto(f"{address}/index.html")
        expect(page.locator("#trouble")).to_contain_text("Keep lesson.mp4 in the same folder")


def test_a_press_starts_a_video_that_loads_nothing_by_itself(page, manifest, republish):
    folder = republish(manifest)
    for path in folder.glob("*.html"):
        html = path.read_text(encoding="utf-8")
        for preload in NO_PRELOAD:
            html = html.replace(preload, 'preload="none"')
        path.write_text(html, encoding="utf-8")
    with serving(folder) as address:
        open_course(page, address)
        set_speed(page, 0)
        assert video_state(page, "readyState") == 0
        page.locator(".posters [data-time]").nth(1).click()
        wait_at(page, manifest.chapters[1].start / manifest.fps)

        page.goto(f"{address}/slides.html")
        set_speed(page, 0)
        press(page, "Space", "Space")
        wait_at_frame(page, manifest.chapters[0].beats[1].start, manifest.fps)
