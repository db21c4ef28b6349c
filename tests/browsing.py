"""Fixtures for the pages: real Chromium, and a rendered folder on each kind of host.

PYTEST_DONT_REWRITE: tests import this module before pytest loads it as a plugin.
"""

import re
import shutil
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.pages.write import write_pages

PATIENCE_MS = 60_000
# A student's answers and place, which a playing page would write again.
FORGET = "() => { try { Storage.prototype.setItem = () => {}; localStorage.clear() } catch {} }"
expect.set_options(timeout=PATIENCE_MS)


class PlainHost(SimpleHTTPRequestHandler):
    """Ignores Range requests."""

    def handle(self):
        with suppress(ConnectionError):  # a browser hangs up on a video when it has enough
            super().handle()

    def log_message(self, *_):
        pass


class RangeHost(PlainHost):
    def do_GET(self):
        wanted = re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))
        if not wanted:
            return super().do_GET()
        content = Path(self.translate_path(self.path)).read_bytes()
        first, last = int(wanted[1]), int(wanted[2] or len(content) - 1)
        self.send_response(206)
        self.send_header("Content-Range", f"bytes {first}-{last}/{len(content)}")
        self.send_header("Content-Length", str(last + 1 - first))
        self.end_headers()
        self.wfile.write(content[first : last + 1])


@contextmanager
def serving(folder, handler=RangeHost):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture(params=["file", "server", "server without ranges"])
def address(request, rendered):
    if request.param == "file":
        yield rendered.as_uri()
    else:
        with serving(rendered, RangeHost if request.param == "server" else PlainHost) as served:
            yield served


@pytest.fixture(scope="module")
def tab():
    """One for all of a module's tests: opening a tab costs more than most of them do."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "These tests need Chromium on PATH. `./run test` installs it."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        context = browser.new_context(has_touch=True)
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


@pytest.fixture
def page(tab):
    """Fails the test on a script error or on a request to any other host."""
    errors, requests = [], []
    listeners = {
        "weberror": lambda error: errors.append(error.error),
        "request": lambda request: requests.append(request.url),
    }
    for event, listener in listeners.items():
        tab.context.on(event, listener)
    tab.set_viewport_size({"width": 1280, "height": 800})
    yield tab
    for popup in tab.context.pages[1:]:
        popup.close()
    tab.evaluate(FORGET)
    tab.goto("about:blank")
    for event, listener in listeners.items():
        tab.context.remove_listener(event, listener)
    assert errors == []
    own = ("file:", "data:", "blob:", "http://127.0.0.1:")
    assert [url for url in requests if not url.startswith(own)] == []


@pytest.fixture
def manifest(rendered):
    return Manifest.load(rendered)


@pytest.fixture
def republish(rendered, tmp_path):
    """Writes the pages of a changed manifest beside a copy of the media."""

    def write(manifest):
        folder = shutil.copytree(rendered, tmp_path / "changed", dirs_exist_ok=True)
        write_pages(manifest, folder)
        return folder

    return write


def open_course(page, address, place=""):
    page.goto(f"{address}/index.html{place}")
    expect(page.locator("#figure-line .share")).to_contain_text("%")
    return page


def open_slides(page, address, place=""):
    page.set_viewport_size({"width": 854, "height": 480})
    page.goto(f"{address}/slides.html{place}")
    page.wait_for_function("document.querySelector('#screen').readyState > 1")
    return page


def open_speaker(page):
    with page.expect_popup() as opening:
        press(page, "s")
    expect(opening.value.locator("#count")).not_to_be_empty()
    return opening.value


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def swipe(page, start, by):
    """With a real finger, so that the browser decides what scrolls."""
    device = page.context.new_cdp_session(page)
    # Dated back, so that it has rested when it lifts: after a fling, a tap would only stop that.
    earlier = time.time() - 0.2
    for part in range(5):
        point = {"x": start[0] + by[0] * part / 4, "y": start[1] + by[1] * part / 4}
        touch = {"type": "touchMove" if part else "touchStart", "touchPoints": [point]}
        device.send("Input.dispatchTouchEvent", touch | {"timestamp": earlier + part / 100})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def set_speed(page, rate):
    """At 0 the video still counts as playing, but a slow test cannot miss a moment."""
    page.locator("video").evaluate(f"(v) => v.defaultPlaybackRate = v.playbackRate = {rate}")


def video_state(page, name):
    return page.locator("video").evaluate(f"(video) => video.{name}")


def wait_at(page, seconds, within=0.1, video="video"):
    page.wait_for_function(
        f"""() => {{
            const video = document.querySelector("{video}");
            return !video.seeking && Math.abs(video.currentTime - {seconds}) < {within};
        }}"""
    )


def wait_at_frame(page, frame, fps, video="video"):
    wait_at(page, (frame + 0.5) / fps, 0.5 / fps, video)


def move_to(page, seconds):
    """As if the video had played that far."""
    page.locator("video").evaluate(
        """async (video, time) => {
            video.currentTime = time;
            await new Promise((done) => video.addEventListener("seeked", done));
        }""",
        seconds,
    )


def play_from(page, seconds):
    move_to(page, seconds)
    page.locator("video").evaluate("(video) => void video.play().catch(() => {})")


def answer(page, letter):
    page.get_by_role("radio").nth("ABC".index(letter)).check()
    page.get_by_role("button", name="Check").click()


def place_in_address(page):
    """Asks the page itself: Playwright's `page.url` can lag behind a key press."""
    return page.evaluate("location.hash")


def accessibility_faults(page, within=None):
    violations = Axe().run(page, within).response["violations"]
    return [(rule["id"], node["html"]) for rule in violations for node in rule["nodes"]]
