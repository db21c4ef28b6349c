"""Questions on the course page and in the slides, in Chromium."""

from io import BytesIO

import pytest
from browsing import (
    accessibility_faults,
    answer,
    move_to,
    open_slides,
    open_speaker,
    place_in_address,
    play_from,
    press,
    set_speed,
    swipe,
    video_state,
    wait_at_frame,
)
from lessons import MARKUP, bare, with_markup, with_questions
from PIL import Image
from playwright.sync_api import expect

from pca_explainer.publish.manifest import Manifest
from pca_stage.script.theme import THEMES

pytest_plugins = ["browsing"]

BOXES = """async (parts) => {
    for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
    return parts.map((part) => document.querySelector(part).getBoundingClientRect().toJSON());
}"""


@pytest.fixture
def manifest(rendered):
    return with_questions(bare(Manifest.load(rendered)))


@pytest.fixture
def address(manifest, republish):
    return republish(manifest).as_uri()


@pytest.fixture
def beat(manifest):
    """The one that the first two questions follow."""
    return manifest.chapters[0].beats[2]


@pytest.fixture
def just_before(manifest, beat):
    return beat.end / manifest.fps - 0.4


def open_page(page, address, width=640, height=400):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"{address}/index.html")
    page.wait_for_function("player.readyState")
    return page


def test_the_video_stops_and_answers_are_kept(page, address, manifest, republish, just_before):
    beat = manifest.chapters[0].beats[2]
    play_from(open_page(page, address), just_before)
    expect(page.locator("#ask")).to_be_focused()
    wait_at_frame(page, beat.end - 1, manifest.fps)
    assert video_state(page, "paused") and "reason" not in page.inner_text("#question")
    press(page, "Tab", "Space", "Enter", "Enter")
    expect(page.locator("#feedback")).to_have_text("Not quite. The answer is B.")
    expect(page.locator(".choices .wrong")).to_contain_text("reason 1a")
    expect(page.locator(".choices .right")).to_contain_text("reason 1b")

    press(page, "Tab", "Enter")
    expect(page.locator("#ask")).to_have_text("Question 2?")
    page.reload()
    expect(page.locator("#ask")).to_have_text("Question 2?")
    page.get_by_role("radio").last.check()
    page.dblclick("#check")
    expect(page.locator("#feedback")).to_have_text("Right.")
    page.click("#onward")
    page.wait_for_function(f"player.currentTime > {beat.end / manifest.fps}")
    expect(page.locator("#player")).to_be_focused()

    page.goto("about:blank")
    manifest.chapters[0].questions[1].choices.reverse()  # an answer to the old one must not count
    republish(manifest)
    page.go_back()
    page.reload()
    expect(page.locator(".results small")).to_have_text(["Missed", "Not answered", "Not answered"])
    page.click("#forget")
    expect(page.locator("#tally")).to_have_text("0 of 3 answered")


def test_a_passage_plays_again_and_comes_back(page, address, manifest, beat, just_before):
    open_page(page, address).locator(".results button").nth(1).click()
    answer(page, "A")
    set_speed(page, 0)
    page.click("#replay")
    page.wait_for_function(
        f"!player.paused && player.currentTime < {beat.start + 1}/{manifest.fps}"
    )
    expect(page.locator("#question")).to_be_hidden()
    set_speed(page, 1)
    move_to(page, just_before)
    expect(page.locator(".choices .wrong")).to_be_visible()
    expect(page.locator("#ask")).to_have_text("Question 2?")


def test_no_one_is_trapped(page, address, manifest, beat, just_before):
    past = beat.end / manifest.fps + 0.2

    def plays_on():
        page.wait_for_function(f"player.currentTime > {past + 0.1}")
        return page.is_hidden("#question") and not video_state(page, "paused")

    play_from(open_page(page, address), 1)
    move_to(page, past)
    assert plays_on()
    move_to(page, just_before)
    page.locator("#question").wait_for()
    page.evaluate("player.play()")
    assert plays_on()
    page.uncheck("#stops")
    play_from(page, just_before)
    assert plays_on()


def test_the_summary_leads_through_the_rest(page, address, manifest):
    play_from(open_page(page, address), manifest.frames / manifest.fps - 0.4)
    answer(page, "A")
    page.click("#onward")
    expect(page.locator("#summary")).to_contain_text("1 of 3 right at the first try.")
    page.click("#rest")
    for number, letter in enumerate("BA", 1):
        expect(page.locator("#ask")).to_have_text(f"Question {number}?")
        answer(page, letter)
        page.click("#onward")
    expect(page.locator("#summary h2")).to_be_focused()
    expect(page.locator("#summary h2")).to_have_text("2 of 3 right at the first try.")
    assert page.is_hidden("#rest")


def test_watching_again_passes_a_skipped_question_and_keeps_to_the_route(page, manifest, republish):
    chapter = manifest.chapters[0]
    chapter.questions[0].after = chapter.beats[1].id
    chapter.beats[2].start = chapter.beats[2].end - 1  # so that its passage holds the beat before
    play_from(open_page(page, republish(manifest).as_uri()), manifest.frames / manifest.fps - 0.4)
    page.click("#onward")
    page.click("#rest")
    page.click("#onward")
    expect(page.locator("#ask")).to_have_text("Question 2?")
    page.click("#replay")
    page.wait_for_function("!player.paused && !player.seeking")
    skipped = chapter.beats[1].end / manifest.fps
    move_to(page, skipped - 0.4)
    page.wait_for_function(f"player.currentTime > {skipped + 0.1} || player.paused")
    assert page.is_hidden("#question")
    move_to(page, chapter.beats[2].end / manifest.fps - 0.4)
    answer(page, "C")
    page.click("#onward")
    expect(page.locator("#ask")).to_have_text("Question 3?")


def answer_all(page, letters):
    for row, letter in zip(page.locator(".results button").all(), letters, strict=False):
        row.click()
        answer(page, letter)


def test_a_review_leads_through_what_was_missed_and_clearing_can_be_undone(page, address):
    answer_all(open_page(page, address), "ACB")
    page.locator(".results button").first.click()
    page.get_by_role("button", name="Next missed question").click()
    expect(page.locator("#ask")).to_have_text("Question 3?")
    page.click("#onward")
    page.get_by_role("button", name="Review the missed ones").click()
    expect(page.locator("#ask")).to_have_text("Question 1?")

    page.dblclick("#forget")
    expect(page.locator("#tally")).to_have_text("0 of 3 answered")
    page.reload()
    page.get_by_role("button", name="Bring my answers back").click()
    expect(page.locator(".results small")).to_have_text(["Missed", "Right", "Missed"])
    assert page.is_hidden("#restore")


def test_a_prediction_is_marked_and_not_scored(page, manifest, republish):
    manifest.chapters[0].questions[0].prediction = True
    address = republish(manifest).as_uri()
    answer_all(open_page(page, address), "A")
    expect(page.locator("#prediction")).to_be_visible()
    page.click("#onward")
    answer(page, "C")
    expect(page.locator("#prediction")).to_be_hidden()
    expect(page.locator("#Questions .score")).to_have_text("1 of 2 right at the first try.")
    expect(page.locator(".results small").first).to_have_text("Prediction · Answered")
    open_slides(page, address, "#rotation/3/q1")
    expect(page.locator("#poll h2")).to_have_text("Predict: Question 1?")


def test_a_second_tab_says_where_its_answer_came_from(page, address):
    other = open_page(page.context.new_page(), address)
    other.locator(".results button").first.click()
    other.get_by_role("radio").nth(1).check()
    answer_all(open_page(page, address), "A")
    expect(other.locator("#feedback")).to_contain_text("in another tab, and that first try stands")
    expect(other.locator("#tally")).to_have_text("1 of 3 answered")
    assert "another tab" not in page.inner_text("#feedback")


def test_a_question_waits_for_someone_who_is_typing(page, address, just_before):
    open_page(page, address).fill("#search", "vari")
    play_from(page, just_before)
    waiting = page.get_by_role("button", name="Paused: open the question")
    waiting.wait_for()
    page.keyboard.type("ance ")
    expect(page.locator("#search")).to_have_value("variance ")
    assert video_state(page, "paused")
    waiting.click()
    expect(page.locator("#ask")).to_be_focused()
    assert page.is_hidden("#waiting")


def test_a_questions_picture_shows_with_its_choices_can_be_enlarged_and_is_described(
    page, manifest, republish, beat
):
    manifest.chapters[0].descriptions = {beat.id: "A tilted cloud."}
    open_page(page, republish(manifest).as_uri(), 680, 500).locator(".results button").first.click()
    wait_at_frame(page, beat.end - 1, manifest.fps)
    expect(page.locator("#question .choices")).to_be_in_viewport(ratio=0.99)
    assert page.locator("#player").bounding_box()["height"] * 16 / 9 > 450
    page.get_by_text("The picture in words").click()
    expect(page.locator("#described p")).to_have_text("A tilted cloud.")

    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_role("button", name="Enlarge the picture").click()
    enlarged = page.get_by_role("img", name="A tilted cloud.")
    expect(enlarged).to_be_in_viewport(ratio=0.99)
    assert enlarged.evaluate("(canvas) => canvas.offsetWidth") > 550
    with Image.open(BytesIO(page.screenshot())) as seen:
        assert len(seen.crop((0, 150, 360, 500)).getcolors(10**6)) > 100
    assert accessibility_faults(page, "#enlarged") == []
    press(page, "Escape")
    expect(page.locator("#enlarge")).to_be_focused()


@pytest.mark.parametrize("size", [(360, 640), (740, 360)])
def test_a_phone_leaves_full_screen_for_a_question_and_returns(page, address, just_before, size):
    open_page(page, address, *size).evaluate("player.requestFullscreen()")
    play_from(page, just_before)
    expect(page.locator("#ask")).to_be_focused()
    for part in ("#player", "#question .choices"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("!document.fullscreenElement && !player.controls")
    page.get_by_role("button", name="Skip").click()  # two quick taps would count as one
    page.get_by_role("button", name="Skip").tap()
    page.wait_for_function("document.fullscreenElement === player && player.controls")
    page.evaluate("document.exitFullscreen()")


def test_a_slide_asks_and_the_next_press_answers(page, address, manifest, beat):
    speaker = open_speaker(open_slides(page, address, "#rotation/3"))
    expect(speaker.locator("#coming")).to_have_text("Question: Question 1?")
    press(page, "PageDown")
    expect(speaker.locator("#notes .right")).to_contain_text("choice 1b reason 1b")
    assert "reason" not in page.inner_text("#deck") and not page.locator(".right").count()
    wait_at_frame(page, beat.motion_end, manifest.fps)
    choices, marked = page.locator("#poll .choices > *"), page.locator("#poll [aria-pressed=true]")
    speaker.get_by_role("button", name="choice 1c").click()
    expect(marked).to_contain_text("choice 1c")
    speaker.close()
    before = choices.first.bounding_box()

    choices.nth(1).tap()
    expect(marked).to_contain_text("choice 1b")
    page.locator("#poll h2").click()
    press(page, "1")
    assert place_in_address(page) == "#rotation/3/q1" and not page.locator(".right").count()
    page.get_by_role("button", name="Show the answer").click()
    page.reload()
    expect(page.locator("#poll .verdict")).to_contain_text("The answer is B. reason 1b")
    expect(page.locator("#poll .verdict")).to_contain_text("The class chose A. reason 1a")
    expect(page.locator("#poll .right")).to_contain_text("choice 1b")
    expect(marked).to_contain_text("choice 1a")
    swipe(page, (600, 100), (200, 0))
    expect(page.locator("#poll .verdict")).to_be_hidden()
    press(page, "1", "PageDown")
    assert choices.first.bounding_box() == before and not marked.count()
    press(page, *["PageDown"] * 3)
    assert place_in_address(page) == "#projection/1" and page.is_hidden("#poll")
    for question in ("q2", "q1"):
        press(page, "PageUp")
        assert place_in_address(page) == f"#rotation/3/{question}" and not marked.count()
    press(page, *["PageDown"] * 4)

    press(page, "o", "PageUp", "b", *["PageDown"] * 4, "b")
    assert place_in_address(page) == "#rotation/3/q2"
    press(page, "End")
    assert place_in_address(page).endswith("/q1")


def test_a_question_leaves_its_picture_large_and_nothing_covers_it(page, address):
    open_slides(page, address, "#rotation/3/a1")
    for width, height, least in (
        (1024, 768, 0.9),
        (1920, 1080, 0.7),
        (390, 780, 1),
        (844, 390, 0.6),
    ):
        page.set_viewport_size({"width": width, "height": height})
        for _ in ("the toolbar above", "and below"):
            press(page, "c")
            picture, poll, *others = page.evaluate(
                BOXES, ["#screen", "#poll", "#toolbar", ".notice"]
            )
            assert picture["width"] >= least * width - 1
            assert not any(overlap(poll, other) for other in others)
            picture["bottom"] -= 0.12 * picture["height"] + 1
            assert not overlap(picture, poll) and not overlap(picture, others[0])
        page.locator("#poll h2").click(position={"x": 200, "y": 5})
        assert place_in_address(page) == "#rotation/3/a1"


def overlap(box, other):
    sides = (("left", "right"), ("top", "bottom"))
    return all(box[low] < other[high] - 1 and other[low] < box[high] - 1 for low, high in sides)


def test_a_long_question_fits_its_slide(page, manifest, republish):
    question = manifest.chapters[0].questions[0]
    question.choices *= 2
    for choice in question.choices:
        choice.text = choice.why = "a good many words " * 6
    open_slides(page, republish(manifest).as_uri(), "#rotation/3/a1")
    for part in ("#poll h2", "#poll .verdict"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("theme", THEMES)
def test_questions_are_accessible_and_keep_markup_as_text(page, manifest, republish, theme):
    manifest.theme, manifest.colours = theme, THEMES[theme]
    address = republish(with_markup(manifest)).as_uri()
    open_page(page, address).locator(".results button").first.click()
    page.get_by_role("radio", name=MARKUP).first.check()
    assert accessibility_faults(page, ".watch") == []
    page.click("#check")
    expect(page.locator("#question .right")).to_have_text(f"B{MARKUP} {MARKUP}")
    assert accessibility_faults(page, ".watch, .under, #Questions") == []
    open_slides(page, address, "#rotation/3/a1")
    expect(page.locator("#poll h2")).to_have_text(MARKUP)
    assert accessibility_faults(page) == []
