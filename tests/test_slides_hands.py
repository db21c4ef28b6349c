"""A teacher's hands on the slides: pausing, pointing, drawing, a figure, and what is no step."""

import shutil
import time
from io import BytesIO

import numpy as np
import pytest
from browsing import (
    accessibility_faults,
    move_to,
    open_slides,
    open_speaker,
    place_in_address,
    press,
    set_speed,
    swipe,
    video_state,
    wait_at,
    wait_at_frame,
)
from PIL import Image
from playwright.sync_api import expect

from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.pages.write import write_pages

pytest_plugins = ["browsing"]

HAND = (0xF5, 0x40, 0x2C)


@pytest.fixture(scope="module")
def narrated(rendered, tmp_path_factory):
    folder = shutil.copytree(rendered, tmp_path_factory.mktemp("hands") / "lesson")
    manifest = Manifest.load(folder)
    manifest.narrated = True
    write_pages(manifest, folder)
    return folder


@pytest.fixture
def turn(manifest):
    """A beat with a long motion, and its address."""
    beats = enumerate(manifest.chapters[0].beats, 1)
    return next((beat, f"#rotation/{number}") for number, beat in beats if beat.id == "turn")


@pytest.fixture
def slides(page, narrated, turn):
    """At rest on that beat. Whatever plays stands still, and the toolbar stays once it shows."""
    open_slides(page, narrated.as_uri(), turn[1])
    set_speed(page, 0)
    page.add_style_tag(
        content="#toolbar { opacity: 1 !important; pointer-events: auto !important }"
    )
    return page


def play_to(page, beat, fps, seconds):
    press(page, "r")
    wait_at_frame(page, beat.start, fps)
    move_to(page, at := beat.start / fps + seconds)
    return at


def tool(page, name):
    return page.locator("#toolbar").get_by_role("button", name=name, exact=True)


def on(page, selector, across, down):
    box = page.locator(selector).bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, *points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=2)
    page.mouse.up()


def touch(page, *moments, apart=0):
    """Each moment gives the place of every finger."""
    device = page.context.new_cdp_session(page)
    for number, fingers in enumerate(moments):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        kind = "touchMove" if number else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        time.sleep(apart)
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def marked_box(page):
    """Where the pen's and the laser's colour is on the picture, in fractions of it."""
    seen = np.asarray(Image.open(BytesIO(page.screenshot())).convert("RGB"), dtype=int)
    rows, columns = np.nonzero(np.abs(seen - HAND).max(axis=2) < 12)
    box = page.locator("#picture").bounding_box()
    across, down = (columns - box["x"]) / box["width"], (rows - box["y"]) / box["height"]
    return [across.min(), down.min(), across.max(), down.max()] if len(rows) else None


def test_a_motion_pauses_scrubs_and_plays_on(slides, manifest, turn):
    beat, place = turn
    at = play_to(slides, beat, manifest.fps, 2)
    press(slides, "p")
    assert video_state(slides, "paused")
    wait_at(slides, at, within=0.01)
    press(slides, "Shift+ArrowRight")
    slides.wait_for_function(f"document.querySelector('video').currentTime > {at + 0.05}")
    press(slides, "Shift+ArrowLeft")
    wait_at(slides, at, within=0.01)

    drag(slides, on(slides, "#scrubber", 0.5, 0.5), on(slides, "#scrubber", 0, 0.5))
    wait_at_frame(slides, beat.start, manifest.fps)
    tool(slides, "Play").click()
    slides.wait_for_function("!document.querySelector('video').paused")
    tool(slides, "Pause").tap()
    slides.touchscreen.tap(*on(slides, "#scrubber", 0.999, 0.5))
    wait_at_frame(slides, beat.motion_end, manifest.fps)
    assert place_in_address(slides) == place
    press(slides, "Space")
    assert place_in_address(slides) != place


def test_a_clicker_pauses_rewinds_and_plays_on(slides, manifest, turn):
    beat, place = turn
    at = play_to(slides, beat, manifest.fps, 2)
    press(slides, "b", "PageUp")
    assert slides.is_hidden("#blank") and video_state(slides, "paused")
    wait_at(slides, at, within=0.01)
    press(slides, "PageUp")
    slides.wait_for_function(f"document.querySelector('video').currentTime < {at - 0.2}")
    press(slides, "PageDown")
    slides.wait_for_function("!document.querySelector('video').paused")
    assert place_in_address(slides) == place


def test_a_blank_screen_holds_the_narration_and_outlasts_a_reload(slides, manifest, turn):
    press(slides, "n")
    at = play_to(slides, turn[0], manifest.fps, 2)
    press(slides, "b")
    assert video_state(slides, "paused")
    slides.reload()
    set_speed(slides, 0)
    expect(slides.locator("#blank")).to_be_visible()
    press(slides, "PageDown")
    slides.wait_for_function("!document.querySelector('video').paused")
    wait_at(slides, at, within=0.01)
    assert not video_state(slides, "muted") and place_in_address(slides) == turn[1]


def test_a_drag_a_pinch_or_a_pan_is_never_a_step(slides, turn):
    drag(slides, (400, 200), (600, 250))
    drag(slides, (400, 200), (600, 250), (400, 200))
    touch(slides, *([(600 - 50 * n, 200)] for n in range(5)), apart=0.1)
    touch(slides, *([(600 - 40 * n, 150), (640 - 40 * n, 250)] for n in range(5)))
    assert place_in_address(slides) == turn[1]

    touch(slides, *([(400 - 40 * n, 200), (450 + 40 * n, 200)] for n in range(6)))
    slides.wait_for_function("visualViewport.scale > 1.5")
    slides.wait_for_selector("#deck.zoomed")
    left = slides.evaluate("visualViewport.offsetLeft")
    swipe(slides, (200, 60), (-120, 0))
    slides.wait_for_function(f"visualViewport.offsetLeft > {left + 5}")
    assert place_in_address(slides) == turn[1]

    device = slides.context.new_cdp_session(slides)
    device.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})
    drag(slides, (600, 200), (602, 201))  # a click, from a hand that is not quite still
    assert place_in_address(slides) != turn[1]


def test_the_pen_draws_on_its_own_step_by_mouse_and_finger(slides, turn):
    tool(slides, "Pen").click()
    drag(slides, on(slides, "#picture", 0.3, 0.3), on(slides, "#picture", 0.5, 0.4))
    swipe(slides, on(slides, "#picture", 0.8, 0.6), (-200, 0))
    slides.mouse.click(*on(slides, "#picture", 0.1, 0.5))
    assert place_in_address(slides) == turn[1]
    drawn = pytest.approx([0.1, 0.3, 0.8, 0.6], abs=0.01)
    assert marked_box(slides) == drawn
    press(slides, "PageDown")
    assert marked_box(slides) is None
    press(slides, "PageUp")
    slides.reload()
    assert marked_box(slides) == drawn
    press(slides, "e")
    assert marked_box(slides) is None


def test_the_speaker_window_points_draws_and_scrubs_on_the_rooms_picture(slides, manifest, turn):
    speaker = open_speaker(slides)
    slides.set_viewport_size({"width": 640, "height": 480})
    tool(speaker, "Laser").click()
    expect(tool(speaker, "Laser")).to_have_attribute("aria-pressed", "true")
    speaker.mouse.move(*on(speaker, "#now", 0.25, 0.6))
    expect(slides.locator("#laser")).to_be_visible()
    assert marked_box(slides) == pytest.approx([0.25, 0.6] * 2, abs=0.03)
    tool(speaker, "Pen").click()
    expect(tool(speaker, "Pen")).to_have_attribute("aria-pressed", "true")
    drag(speaker, on(speaker, "#now", 0.2, 0.3), on(speaker, "#now", 0.7, 0.5))
    speaker.mouse.click(*on(speaker, "#scrubber", 0.4, 0.5))
    expect(tool(slides, "Play")).to_be_visible()
    for window in (slides, speaker):
        assert marked_box(window) == pytest.approx([0.2, 0.3, 0.7, 0.5], abs=0.01)
    at = video_state(slides, "currentTime")
    assert turn[0].start + 1 < at * manifest.fps < turn[0].motion_end - 1
    wait_at(speaker, at, within=0.01, video="#now")


def test_one_key_opens_the_steps_figure_and_returns(slides, manifest, turn):
    beat, place = turn
    at = play_to(slides, beat, manifest.fps, 2)
    press(slides, "t")
    share = slides.locator("#figure-points .share")
    expect(share).to_be_visible()
    assert video_state(slides, "paused")
    before = share.inner_text()
    press(slides, *["ArrowUp"] * 5)
    expect(share).not_to_have_text(before)
    slides.locator("#figure-points h3").click()
    swipe(slides, on(slides, "#figure-points h3", 0.5, 0.5), (-150, 0))
    expect(share).to_be_visible()
    assert accessibility_faults(slides) == []
    press(slides, "t")
    expect(share).to_be_hidden()
    slides.wait_for_function("!document.querySelector('video').paused")
    wait_at(slides, at, within=0.01)

    tool(slides, "Try it").tap()
    moved = share.inner_text()
    slides.reload()
    expect(share).to_have_text(moved)
    assert moved != before and share.is_visible()
    press(slides, "PageDown")
    assert share.is_hidden() and place_in_address(slides) == place
    slides.evaluate("location.hash = 'projection/3'")
    expect(slides.locator("#place")).to_contain_text("3 /")
    press(slides, "t")
    expect(slides.locator("#figure-view")).to_be_visible()


def test_a_clicker_or_the_speaker_window_works_a_figure_in_both_windows(slides, turn):
    speaker = open_speaker(slides)
    share, mirrored = (window.locator("#figure-points .share") for window in (slides, speaker))
    press(slides, "o", "b", "PageDown", "b")
    expect(mirrored).to_be_in_viewport()
    expect(speaker.locator(".figure:visible")).to_have_count(1)
    expect(speaker.locator("#headline")).to_have_text("Move the points")
    before = share.inner_text()
    slides.emulate_media(reduced_motion="reduce")
    press(slides, "PageDown")
    expect(share).not_to_have_text(before)
    expect(mirrored).to_have_text(share.inner_text())
    slides.emulate_media(reduced_motion="no-preference")
    speaker.locator("#figure-points [name=reset]").click()
    expect(share).to_have_text(before)
    speaker.get_by_role("button", name="Back to the slides").click()
    expect(share).to_be_hidden()
    assert place_in_address(slides) == turn[1]
