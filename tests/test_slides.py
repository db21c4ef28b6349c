"""The classroom slides, in Chromium."""

import re
import shutil
import time
from io import BytesIO

import pytest
from browsing import (
    PATIENCE_MS,
    accessibility_faults,
    move_to,
    open_slides,
    open_speaker,
    place_in_address,
    press,
    serving,
    set_speed,
    swipe,
    video_state,
    wait_at,
    wait_at_frame,
)
from lessons import MARKUP, finished_pictures, is_same_picture, with_markup, without_questions
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.pages.write import write_pages
from pca_stage.script.theme import THEMES

pytest_plugins = ["browsing"]

# In one go, so that a busy machine cannot part the two presses.
BLANK_TWICE = """
    const presses = [0, 1].map(() => new KeyboardEvent("keydown", { key: "b", bubbles: true }));
    presses.forEach((event) => document.body.dispatchEvent(event));
"""
# As a browser does until a click. Playwright's own calls count as one, so the real rule never acts.
REFUSE_UNTIL_CLICKED = """() => {
    const video = document.querySelector("video");
    video.play = () => {
        if (video.muted) return HTMLMediaElement.prototype.play.call(video);
        video.pause();
        return Promise.reject(new DOMException("", "NotAllowedError"));
    };
    addEventListener("pointerdown", () => delete video.play);
    document.documentElement.requestFullscreen = () => Promise.reject(new TypeError());
    window.setTimeout = () => {}; // a notice waits for a slow test
}"""


@pytest.fixture(scope="module")
def rendered(rendered, tmp_path_factory):
    """With no questions, so that each press is a beat."""
    folder = shutil.copytree(rendered, tmp_path_factory.mktemp("slides") / "lesson")
    manifest = without_questions(Manifest.load(folder))
    manifest.save(folder)
    write_pages(manifest, folder)
    return folder


@pytest.fixture(scope="module")
def pictures(rendered):
    chapters = Manifest.load(rendered).chapters
    return [picture for chapter in chapters for picture in finished_pictures(rendered, chapter)]


@pytest.fixture
def beats(manifest):
    return [beat for chapter in manifest.chapters for beat in chapter.beats]


@pytest.fixture
def slides(page, rendered):
    return open_slides(page, rendered.as_uri())


def rests_on(page, picture):
    at_rest = "() => { const v = document.querySelector('#screen'); return v.paused && !v.seeking }"
    # A frame reaches the screen a moment after its seek has ended.
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while time.monotonic() < deadline:
        page.wait_for_function(at_rest)
        shot = page.screenshot(style="#progress, .signs, #toolbar { display: none !important }")
        if is_same_picture(Image.open(BytesIO(shot)), picture):
            return True
    return False


def test_each_step_rests_on_its_own_last_frame(slides, manifest, pictures):
    into_the_next_chapter = pictures[: len(manifest.chapters[0].beats) + 2]
    set_speed(slides, 16)
    slides.locator("#screen").evaluate("(v) => v.onemptied = () => { throw Error('a flash'); }")
    for number, picture in enumerate(into_the_next_chapter):
        press(slides, ("Space", "ArrowRight", "PageDown")[number % 3])
        assert rests_on(slides, picture), f"step {number + 1}"
        assert not is_same_picture(picture, pictures[number - 1])
    press(slides, "End", "Space", "Space")
    expect(slides.locator("#closing")).to_be_visible()
    press(slides, "PageUp")
    assert rests_on(slides, pictures[-1])


def test_a_step_plays_its_motion_and_back_does_not(slides, manifest, beats):
    set_speed(slides, 0)
    press(slides, "Space", "Space")
    wait_at_frame(slides, beats[1].start, manifest.fps)
    assert not video_state(slides, "paused") and video_state(slides, "muted")
    press(slides, "PageUp")
    wait_at_frame(slides, beats[0].motion_end, manifest.fps)
    assert video_state(slides, "paused")


def test_quick_presses_and_a_reload_keep_the_place(page, address, pictures):
    open_slides(page, address)
    press(page, *["PageDown"] * 14, *["PageUp"] * 3, "PageDown", "ArrowLeft")
    assert rests_on(page, pictures[10])
    page.reload()
    assert rests_on(page, pictures[10])


def test_a_silent_step_passes_over_its_waits_for_speech(page, rendered, manifest, beats):
    number, beat = next((n, b) for n, b in enumerate(beats, 1) if longest_wait(b) > manifest.fps)
    start, end = (frame / manifest.fps for frame in max(beat.waits, key=lambda w: w[1] - w[0]))
    open_slides(page, rendered.as_uri(), f"#rotation/{number}")
    set_speed(page, 0)
    press(page, "r")
    wait_at_frame(page, beat.start, manifest.fps)
    move_to(page, start + 0.1)
    wait_at(page, end - 0.2, within=0.2)
    press(page, "c")
    move_to(page, start + 0.1)
    assert video_state(page, "currentTime") == pytest.approx(start + 0.1, abs=0.01)


def longest_wait(beat):
    return max((end - start for start, end in beat.waits), default=0)


def test_words_switched_on_during_a_step_run_to_their_end(page, manifest, republish, beats):
    manifest.narrated = True
    number, beat = max(enumerate(beats[:5], 1), key=lambda item: item[1].end - item[1].motion_end)
    beat.sentences[0].text = "With signs aligned, the largest difference is 5.3 × 10⁻¹⁵ 长度."
    open_slides(page, republish(manifest).as_uri(), f"#rotation/{number}")
    set_speed(page, 0)
    press(page, "r")
    wait_at_frame(page, beat.start, manifest.fps)
    move_to(page, beat.sentences[0].start + 0.05)
    press(page, "n", "c")
    assert not video_state(page, "muted")
    expect(page.locator("#caption")).to_have_text(beat.sentences[0].text)
    page.mouse.move(400, 200)
    caption, toolbar = (page.locator(part).bounding_box() for part in ("#caption", "#toolbar"))
    assert toolbar["y"] + toolbar["height"] < 0.88 * 480 <= caption["y"]
    assert caption["y"] + caption["height"] <= 480

    move_to(page, (beat.motion_end + 2) / manifest.fps)
    assert not video_state(page, "paused")
    set_speed(page, 16)
    wait_at_frame(page, beat.motion_end, manifest.fps)
    assert video_state(page, "paused")
    page.reload()
    expect(page.locator("[aria-pressed=true]")).to_have_text(["Narration", "Captions"])


def test_a_step_plays_until_its_burnt_captions_have_all_shown(page, manifest, republish, beats):
    manifest.burnt_captions = True
    number, beat = max(enumerate(beats[:5], 1), key=lambda item: item[1].end - item[1].motion_end)
    open_slides(page, republish(manifest).as_uri(), f"#rotation/{number}")
    set_speed(page, 0)
    press(page, "r")
    wait_at_frame(page, beat.start, manifest.fps)
    last_caption = beat.sentences[-1].end - 0.05
    assert last_caption > beat.motion_end / manifest.fps
    move_to(page, last_caption)
    assert not video_state(page, "paused")
    set_speed(page, 16)
    wait_at_frame(page, beat.end - 1, manifest.fps)


def test_blanking_keeps_the_place(slides):
    press(slides, "Space", "Space", ".")
    assert Image.open(BytesIO(slides.screenshot())).convert("L").getextrema() == (0, 0)
    press(slides, "PageDown")
    expect(slides.locator("#blank")).to_be_hidden()
    assert place_in_address(slides) == "#rotation/2"
    slides.mouse.move(400, 200)
    press(slides, "b", "Escape")
    assert slides.is_hidden("#blank")
    assert slides.evaluate("getComputedStyle(document.querySelector('#toolbar')).opacity") == "0"


def test_a_clicker_visits_any_step_and_one_key_returns(page, rendered, manifest, pictures):
    open_slides(page, rendered.as_uri(), "#projection")
    press(page, "PageDown")
    expect(page.locator("#place")).to_have_text(f"2 / {len(manifest.chapters[1].beats)}")
    page.evaluate(BLANK_TWICE)
    press(page, "PageUp", "b", "PageDown", "PageDown", "b")
    assert place_in_address(page) == "#rotation/3"
    assert rests_on(page, pictures[2])
    press(page, "PageDown", "Backspace")
    assert place_in_address(page) == "#projection/2"

    press(page, "Home")
    page.evaluate(BLANK_TWICE)
    press(page, "b")
    assert place_in_address(page) == "#projection/2"
    expect(page.locator("#overview")).to_be_hidden()


def test_jumps_keep_the_place_that_the_class_left(page, rendered):
    open_slides(page, rendered.as_uri(), "#projection/4")
    press(page, "Home", "PageDown", "PageDown", "End", "Backspace", "Backspace")
    assert place_in_address(page) == "#projection/4"

    press(page, "Home", *["PageDown"] * 3, "o")
    expect(page.locator("#chapters button").first).to_be_focused()
    press(page, "Escape", "End")
    page.reload()
    press(page, "Backspace")
    assert place_in_address(page) == "#rotation/3"
    press(page, "Backspace")
    assert place_in_address(page) == "#projection/4"


@pytest.mark.parametrize("address", ["file", "server without ranges"], indirect=True)
def test_the_overview_shows_each_steps_own_picture(page, address, pictures):
    open_slides(page, address, "#rotation/2")
    press(page, "o", "PageDown", "PageUp")
    canvases = page.locator("#steps canvas")
    expect(canvases.nth(7)).to_have_js_property("height", 269)
    # At its own size: a page on file:// cannot read what it has drawn from a video.
    page.add_style_tag(content="#steps { display: block } #steps canvas { width: 480px }")
    for number in (1, 7):
        seen = Image.open(BytesIO(canvases.nth(number).screenshot()))
        assert min(range(12), key=lambda other: difference(seen, pictures[other])) == number


def difference(*pictures):
    small = (picture.convert("L").resize((160, 90)) for picture in pictures)
    return ImageStat.Stat(ImageChops.difference(*small)).sum2


def test_the_overview_of_a_whole_course_fits_an_old_projector(page, manifest, republish):
    chapter = manifest.chapters[0]
    chapter.title = "Rotation and factor analysis"
    chapter.beats = [chapter.beats[0].model_copy(update={"headline": "A short headline"})] * 15
    manifest.chapters = [chapter.model_copy(update={"id": f"c{n}"}) for n in range(20)]
    open_slides(page, republish(manifest).as_uri())
    page.set_viewport_size({"width": 1024, "height": 768})
    press(page, "o")
    for pane in ("#chapters", "#steps"):
        expect(page.locator(f"{pane} button > :last-child").last).to_be_in_viewport(ratio=1)


def test_a_finger_steps_replays_and_blanks(slides, manifest, beats):
    expect(slides.get_by_text("Tap or swipe")).to_be_visible()
    set_speed(slides, 0)
    slides.evaluate("void (setTimeout = () => {})")  # the toolbar waits for a slow test
    for across in (-200, -200, -200, 200):
        swipe(slides, (400, 100), (across, 0))
    wait_at_frame(slides, beats[1].motion_end, manifest.fps)
    swipe(slides, (400, 300), (0, -150))
    slides.get_by_role("button", name="Replay").tap()
    wait_at_frame(slides, beats[1].start, manifest.fps)
    slides.get_by_role("button", name="Blank").tap()
    slides.locator("#blank").tap()
    expect(slides.locator("#blank")).to_be_hidden()
    assert place_in_address(slides) == "#rotation/2"


def test_space_steps_on_after_a_button_was_clicked(slides):
    slides.locator("#cover button").click()
    slides.wait_for_function("document.fullscreenElement")
    press(slides, "Space")
    expect(slides.locator("#cover")).to_be_hidden()
    assert slides.evaluate("Boolean(document.fullscreenElement)")


def test_the_speaker_window_follows_and_steers_even_after_a_reload(slides, manifest, beats):
    press(slides, "Space")
    speaker = open_speaker(slides)
    expect(speaker.locator("#notes")).to_have_text(beats[0].words)
    expect(speaker.locator("#coming")).to_have_text(beats[1].headline)
    expect(speaker.get_by_role("timer")).to_contain_text(":")
    wait_at_frame(speaker, beats[1].motion_end, manifest.fps, "#next")
    press(speaker, "PageDown")
    expect(slides.locator("#spoken")).to_contain_text(beats[1].headline)
    press(speaker, "b")
    expect(speaker.get_by_text("The screen is blank")).to_be_visible()
    expect(slides.locator("#blank")).to_be_visible()
    slides.reload()
    press(slides, "PageDown", "PageDown")
    expect(speaker.get_by_text("The screen is blank")).to_be_hidden()
    expect(speaker.locator("#notes")).to_have_text(beats[2].words)
    slides.goto("about:blank")
    expect(speaker.get_by_role("alert")).to_contain_text("The slides are closed")


def test_a_speaker_window_left_open_never_shows_another_lessons_notes(slides, manifest, republish):
    press(slides, "Space")
    speaker = open_speaker(slides)
    manifest.chapters.reverse()
    slides.goto(f"{republish(manifest).as_uri()}/slides.html#projection/1")
    expect(speaker.locator("#notes")).to_have_text(manifest.chapters[0].beats[0].words)
    press(speaker, "PageDown")
    expect(slides.locator("#place")).to_contain_text("2 /")

    # Rendered again under open slides, the folder gives the speaker window a newer lesson.
    manifest.chapters.reverse()
    manifest.title = "Newer"
    republish(manifest)
    speaker.reload()
    expect(speaker.get_by_role("alert")).to_contain_text("Reload the slides")
    press(speaker, "PageDown")
    assert speaker.is_hidden("#notes") and place_in_address(slides) == "#projection/2"
    slides.reload()
    expect(speaker.locator("#notes")).to_have_text(manifest.chapters[1].beats[1].words)
    expect(speaker.locator("#notes")).to_be_visible()


def test_the_speakers_clock_and_buttons_hold(slides):
    slides.evaluate("window.now = Date.now; void (Date.now = () => now() - 50 * 60_000)")
    speaker = open_speaker(slides)
    slides.evaluate("void (Date.now = now)")
    with speaker.expect_event("load"):
        press(slides, "s")
    expect(speaker.get_by_role("timer")).to_have_text(re.compile(r"^5\d:\d\d$"))
    speaker.set_viewport_size({"width": 700, "height": 500})
    button = speaker.get_by_role("button", name="Next")
    box = button.bounding_box()
    for number in range(1, 6):
        speaker.mouse.click(box["x"] + 9, box["y"] + 9)
        expect(speaker.locator("#count")).to_contain_text(f"· {number} /")
        assert button.bounding_box() == box


def test_the_speaker_window_says_what_the_browser_refuses(page, manifest, republish):
    manifest.narrated = True
    open_slides(page, republish(manifest).as_uri(), "#rotation/1")
    speaker = open_speaker(page)
    set_speed(page, 0)
    page.evaluate(REFUSE_UNTIL_CLICKED)
    press(speaker, "n", "Space")
    expect(speaker.locator("[aria-pressed=true]")).to_have_text("Narration")
    expect(speaker.get_by_text("holds back the sound")).to_be_visible()
    wait_at_frame(page, manifest.chapters[0].beats[1].start, manifest.fps)
    assert video_state(page, "muted") and not video_state(page, "paused")
    page.get_by_text("holds back the sound").click()
    expect(speaker.get_by_text("holds back the sound")).to_be_hidden()
    assert not video_state(page, "muted")
    assert place_in_address(page) == "#rotation/2"
    press(speaker, "F5")
    expect(speaker.locator(".notice")).to_contain_text("Press F5 again")


def test_f5_in_the_speaker_window_fills_the_slides_screen(page, rendered):
    with serving(rendered) as address:
        speaker = open_speaker(open_slides(page, address))
        with page.expect_console_message(lambda message: message.text == "full"):
            page.evaluate("void (document.onfullscreenchange = () => console.log('full'))")
            press(speaker, "F5")
        assert not speaker.evaluate("document.fullscreenElement")


@pytest.mark.parametrize("theme", THEMES)
def test_every_view_is_accessible_and_keeps_markup_as_text(page, manifest, republish, theme):
    manifest.theme, manifest.colours = theme, THEMES[theme]
    open_slides(page, republish(with_markup(manifest)).as_uri())
    expect(page.locator("#cover .title")).to_have_text(MARKUP)
    assert accessibility_faults(page) == []
    for key, dialog in (("o", "Chapters"), ("?", "Keys")):
        press(page, key)
        expect(page.get_by_role("dialog", name=dialog)).to_be_visible()
        assert accessibility_faults(page) == []
        press(page, "Escape")
    press(page, "Space")
    speaker = open_speaker(page)
    expect(speaker.locator("#headline")).to_have_text(MARKUP)
    expect(speaker.locator("#notes")).to_contain_text(MARKUP)
    assert accessibility_faults(speaker) == []
