"""The studio in Chromium, through what a teacher does."""

import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from browsing import PATIENCE_MS, accessibility_faults, serving
from playwright.sync_api import expect, sync_playwright
from sklearn.decomposition import PCA
from studio_driving import (
    Studio,
    append,
    button,
    content,
    drawn,
    drop,
    marks,
    record,
    running,
    saved,
    step,
    words,
)

from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.publish.manifest import Manifest

MICROPHONE = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
LESSON = '# Mine\nchapters = ["idea", "limits"]\nvoice = "none"  # for now\n'


@pytest.fixture(scope="module")
def no_voices(tmp_path_factory):
    """A hub that has none, so that nothing is fetched."""
    with serving(tmp_path_factory.mktemp("hub")) as address:
        folders = {
            name: str(tmp_path_factory.mktemp(name)) for name in ("PCA_EXPLAINER_CACHE", "TMPDIR")
        }
        yield {"HF_ENDPOINT": address, **folders}


@pytest.fixture(scope="module")
def studio(tmp_path_factory, no_voices):
    folder = tmp_path_factory.mktemp("lessons")
    with running(folder, "--no-open", "--port", 0, env=no_voices) as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", *MICROPHONE]
        )


@pytest.fixture
def page(browser):
    """Fails the test on a script error, a dialog from a script, or a request to another host."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []
    context.set_default_timeout(PATIENCE_MS)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.accept()))
    own = ("http://127.0.0.1:", "blob:", "data:")
    context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def lesson(studio, page, request):
    """A saved lesson, open at its first beat."""
    path = studio.folder / f"{request.node.name}.toml"
    path.write_text(LESSON, encoding="utf-8")
    page.goto(studio.address)
    page.get_by_role("link", name=path.name).click()
    drawn(page)
    return path


def check_access_and_fit(page):
    assert accessibility_faults(page) == []
    for box in page.locator("html, main").all():
        assert (
            box.evaluate("(e) => e.scrollHeight - e.clientHeight + e.scrollWidth - e.clientWidth")
            == 0
        )


def first_share(page):
    return float(page.locator("#held").inner_text().split()[2].rstrip("%,"))


def test_from_a_spreadsheet_to_a_video_and_a_package(page, no_voices, tmp_path, cli):
    table, values = marks()
    path = tmp_path / "lesson.toml"
    with running(tmp_path, "--no-open", "--port", 0, env=no_voices) as studio:
        page.goto(studio.address)
        expect(page.locator(".drop")).to_be_visible()
        check_access_and_fit(page)
        drop(page, "marks.csv", table)

        # The table
        shown = page.get_by_role("region", name="What students will see")
        expect(shown).to_contain_text("No point's name")
        expect(page.get_by_role("row", name="Use row 32")).to_contain_text("a missing value")
        expect(page.get_by_role("columnheader", name="<img src=x").first).to_be_visible()
        check_access_and_fit(page)
        page.get_by_label("Role of pupil").select_option(label="Measure")
        expect(page.get_by_role("alert")).to_contain_text("is not a number")
        page.get_by_label("Role of total").select_option(label="Not used")
        page.get_by_label("Role of art").select_option(label="Not used")
        page.get_by_label("Role of house").select_option(label="Colour")
        page.get_by_label("Use row 2", exact=True).uncheck()
        expect(page.get_by_role("status").first).to_contain_text("29 points, 3 measurements")
        expect(shown).to_contain_text("Elm, Oak")
        kept = values[1:, [0, 2, 3]]
        share = PCA().fit(kept / kept.std(axis=0)).explained_variance_ratio_[0]
        assert first_share(page) == pytest.approx(100 * share, abs=0.5)

        # The story
        saved(page)
        quick = 'chapters = ["rotation"]\nfps = 5\n'
        path.write_text(quick + path.read_text("utf-8"), encoding="utf-8")
        page.get_by_role("link", name="On to the story").click()
        expect(page.locator(".chapter")).to_have_count(1)
        beats = page.locator(".tile:has(img)")
        for number in range(3):
            beats.nth(number).click()
            append(words(page), f" Mine {number}.")
        for number in (3, 4):
            beats.nth(number).click()
            button(page, "Cut this beat").click()
        expect(page.locator(".tile.cut:has(img)")).to_have_count(2)
        beats.nth(1).click()
        drawn(page)
        check_access_and_fit(page)
        button(page, "Record").click()
        expect(page.get_by_role("dialog")).to_contain_text("Mine 1.")
        record(page)
        expect(page.get_by_role("dialog")).to_contain_text("Recorded and saved")
        check_access_and_fit(page)
        page.keyboard.press("Escape")
        button(page, "Look and voice").click()
        page.get_by_label("Voice", exact=True).select_option(label="None: captions and recordings")

        # Publishing
        step(page, "Publish")
        page.get_by_label("Size").select_option(label="Quick draft")
        button(page, "Make the video").click()
        button(page, "Cancel").click()
        expect(page.get_by_text("Cancelled.")).to_be_visible()
        assert not (tmp_path / "media" / "lesson" / "lesson.mp4").exists()
        button(page, "Make: SCORM package").click()
        taken = {}
        for name in ("Download lesson-scorm.zip", "Download the video"):
            with page.expect_download() as download:
                page.get_by_role("link", name=name).click()
            taken[download.value.suggested_filename] = download.value.path()
        button(page, "Make: Handout").click()
        expect(page.locator(".private")).to_contain_text(
            "lesson-answers.pdfThe key. Not for students"
        )
        assert accessibility_faults(page) == []
        with page.expect_popup() as popup:
            page.get_by_role("link", name="Open the course page").click()
        expect(popup.value.locator("body")).to_contain_text("Mine 2.")
        page.get_by_label("Size").select_option(label="Full HD")
        expect(page.get_by_text("has changed since")).to_be_visible()
        expect(page.get_by_role("link", name="Download")).to_have_count(0)
        button(page, "Undo").click()
        expect(page.get_by_role("link", name="Download the video")).to_be_visible()

    assert cli("render", "lesson.toml", "-o", "again", "--no-cache", cwd=tmp_path).returncode == 0
    video = (tmp_path / "again" / "lesson.mp4").read_bytes()
    assert taken["lesson.mp4"].read_bytes() == video
    assert zipfile.ZipFile(taken["lesson-scorm.zip"]).read("lesson.mp4") == video
    manifest, edits = Manifest.load(tmp_path / "again"), content(path)["words"]["rotation"]["beats"]
    played = manifest.chapters[0].beats
    assert [beat.words[-7:] for beat in played[:3]] == ["Mine 0.", "Mine 1.", "Mine 2."]
    cut = {name for name, edit in edits.items() if edit.get("skip")}
    assert len(cut) == 2 and not cut & {beat.id for beat in played}
    assert manifest.narrated and edits[played[1].id]["audio"].startswith("lesson-files/")


def test_pasted_cells_and_a_question_answered_by_a_button(studio, page):
    counts = np.random.default_rng(1).negative_binomial(1, 0.004, size=(300, 6))
    rows = ["\t".join(map(str, [f"g{n}x", *row])) for n, row in enumerate(counts)]
    page.goto(studio.address)
    button(page, "Paste cells…").click()
    page.get_by_role("textbox").fill("\n".join(["gene\tS1\tS2\tS3\tS4\tS5\tS6", *rows]))
    button(page, "Use these cells").click()
    expect(page.locator(".asking")).to_be_visible()
    check_access_and_fit(page)
    page.get_by_label("Page of rows").fill("6")
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name="g299x")).to_be_visible()
    page.locator(".asking").get_by_role("button", name="column").first.click()
    expect(page.get_by_label("Use column 7")).to_be_visible()
    button(page, "More ways to read the table").click()
    page.get_by_label("Components to keep").fill("many")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Components to keep")).to_have_accessible_description(
        re.compile("valid integer")
    )
    check_access_and_fit(page)


def test_a_course_begins_from_the_first_screen(studio, page):
    page.goto(studio.address)
    page.get_by_role("button", name="Linear algebra").click()
    drawn(page)
    assert (
        content(Path(page.locator("#saved").get_attribute("title")))["course"] == "linear-algebra"
    )
    expect(page.locator(".chapter")).to_have_count(9)


def test_chosen_chapters_are_reordered_and_the_short_story_grows(studio, page):
    page.goto(studio.address)
    page.get_by_role("button", name="Choose chapters").click()
    for title in ("The idea", "Rotate and drop"):
        page.get_by_role("checkbox", name=title).check()
    assert page.evaluate("Promise.all([...document.images].map(i => i.decode())).then(() => true)")
    check_access_and_fit(page)
    button(page, "Begin with these").click()
    drawn(page)
    path = Path(page.locator("#saved").get_attribute("title"))
    button(page, "Move this chapter later").click()
    saved(page)
    assert content(path)["chapters"] == ["rotation", "idea"]
    page.locator(".chapter").last.drag_to(page.locator(".chapter").first)
    expect(page.locator(".chapter").first).to_contain_text("The idea")
    page.get_by_label("Only the short story").check()
    page.get_by_role("button", name="more from the whole lesson").click()
    page.locator(".tile.spare").first.click()
    button(page, "Put it back").click()
    expect(button(page, "Cut this beat")).to_be_visible()
    assert [*content(path)["words"]["idea"]["beats"].values()] == [{"skip": False}]


def test_words_keep_their_placeholders_and_are_undone_by_keyboard(page, lesson):
    page.locator(".tile[aria-current]").focus()
    while not (words(page).count() and words(page).locator(".value").count()):
        page.keyboard.press("ArrowRight")
    drawn(page)
    picture = page.locator(".stage > img")
    before = picture.get_attribute("src")
    page.keyboard.press("Tab")
    page.keyboard.press("Control+a")
    page.keyboard.type("A {b, c} <i>")
    page.keyboard.press("Tab")
    page.keyboard.press("Control+End")
    page.keyboard.type(" Yes.")
    expect(picture).not_to_have_attribute("src", before)
    drawn(page)
    ((beat, edit),) = content(lesson)["words"]["idea"]["beats"].items()
    original = built_in_script("idea").beats[beat].say
    assert edit["headline"] == "A {{b, c}} <i>"
    assert edit["say"] == f"{original} Yes." and "{" not in words(page).inner_text()
    assert lesson.read_text("utf-8").startswith(LESSON)
    button(page, "Play this beat").press("Enter")
    page.wait_for_function("() => document.querySelector('.stage video')?.currentTime > 0")

    page.reload()
    drawn(page)
    append(words(page), " {shar}")
    expect(words(page)).to_have_accessible_description(re.compile(r"no placeholder \{shar\}"))
    assert content(lesson)["words"]["idea"]["beats"].popitem()[1] == edit
    button(page, "Discard it").press("Enter")
    for _ in range(2):
        page.keyboard.press("Control+z")
        saved(page)
    expect(picture).to_have_attribute("src", before)
    assert content(lesson)["words"]["idea"]["beats"] == {}


def test_a_teacher_is_told_of_words_that_the_table_may_have_left_behind(studio, page):
    (studio.folder / "own.csv").write_text(marks()[0], encoding="utf-8")
    (path := studio.folder / "own.toml").write_text(
        'chapters = ["rotation"]\nvoice = "none"\ndata.file = "own.csv"\n'
        'words.rotation.beats.kept_part.say = "Look at that one."\n'
        '[[slides]]\nafter = "rotation"\nheadline = "Your headline"\n',
        encoding="utf-8",
    )
    page.goto(studio.address)
    page.get_by_role("link", name=path.name).click()
    expect(page.locator(".side")).to_contain_text("You wrote: “Look at that one.”")
    shaded = words(page).locator(".value")
    shaded.first.click()
    page.keyboard.type("!")
    expect(words(page)).to_contain_text(f"{shaded.first.inner_text()}!")
    count = shaded.count()
    shaded.filter(has_text="30").dblclick()
    button(page, "Make 30 follow the table").click()
    expect(shaded).to_have_count(count)
    append(words(page), " Or 12.5% of them.")
    step(page, "Publish")
    expect(page.locator(".caution")).to_contain_text(["12.5%", "Your headline", "will not play"])


def test_a_label_a_slide_a_question_and_a_name(page, lesson):
    page.locator(".tile:has(img)").last.click()
    drawn(page)
    page.locator(".spot").last.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text("My label")
    button(page, "Add a slide").click()
    expect(page.get_by_label("Headline")).to_be_focused()
    page.keyboard.insert_text("Try it")
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file…").click()
    chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": b"no picture"})
    expect(page.get_by_role("alert")).to_contain_text("not a whole PNG")
    assert not list(lesson.parent.glob(f"{lesson.stem}-files"))
    button(page, "OK").click()
    button(page, "Add a question").click()
    button(page, "Add a choice").click()
    expect(page.get_by_label("Choice C", exact=True)).to_be_focused()
    page.keyboard.insert_text("This one")
    page.get_by_label("C is right").check()
    button(page, "Remove choice A").click()
    expect(page.locator(".asked li")).to_have_text(["A wrong answer", "This one (right)"])
    check_access_and_fit(page)
    now = content(lesson)
    assert [text for edit in now["words"].values() for text in edit["labels"].values()] == [
        "My label"
    ]
    assert now["slides"][0]["headline"] == "Try it" and now["questions"][0]["answer"] == "B"

    button(page, "Add a chapter").click()
    page.get_by_role("checkbox", name="Why PCA?").check()
    button(page, "Add to the lesson").click()
    button(page, "Names").click()
    page.get_by_label("sepal length").fill("Kelchblattlänge")
    saved(page)
    assert content(lesson)["names"] == {"sepal length": "Kelchblattlänge"}


def test_a_beat_gives_a_clip_to_download(page, lesson):
    button(page, "Make a clip or a picture…").click()
    page.get_by_label("Kind of file").select_option("Drawing (SVG)")
    page.get_by_label("Only the picture").check()
    page.get_by_role("dialog").get_by_label("Theme").select_option("Light")
    button(page, "Make the clip").click()
    expect(page.get_by_alt_text("The clip", exact=True)).not_to_have_js_property("naturalWidth", 0)
    assert accessibility_faults(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the clip").click()
    assert download.value.suggested_filename == "idea-leaf-bare-light.svg"
    assert b"<path" in download.value.path().read_bytes()
    page.get_by_label("Kind of file").select_option("GIF")  # which is not what was made
    expect(button(page, "Make the clip")).to_be_visible()
    assert lesson.read_text(encoding="utf-8") == LESSON


def test_a_change_made_elsewhere_is_never_overwritten(page, lesson):
    other = page.context.new_page()
    other.goto(page.url)
    drawn(other)
    other.route("**/lessons/*/", lambda route: route.fulfill(json=stale))  # it has not looked yet
    stale = other.request.get(page.url.replace("#lesson=", "lessons/").split("&")[0] + "/").json()
    words(page, "Headline").fill("From the first tab")
    saved(page)
    lesson.write_text('credit = "By hand"\n' + lesson.read_text("utf-8"), encoding="utf-8")
    words(other, "Headline").fill("From the second tab")
    expect(other.get_by_role("alert")).to_contain_text("changed somewhere else")
    assert "From the first tab" in lesson.read_text("utf-8")
    other.unroute_all(behavior="wait")
    expect(other.get_by_role("alert")).to_contain_text("From the first tab")
    button(other, "Use mine").click()
    expect(words(page, "Headline")).to_have_text("From the second tab")
    button(page, "Undo").click()
    expect(page.get_by_role("alert")).to_contain_text("changed somewhere else")
    assert "From the second tab" in lesson.read_text("utf-8")
    assert content(lesson)["credit"] == "By hand"

    lesson.write_text('theem = "dark"\n' + lesson.read_text("utf-8"), encoding="utf-8")
    expect(page.locator(".trouble")).to_contain_text("Did you mean 'theme'?")
    button(page, "Remove that setting").click()
    drawn(page)


def test_a_killed_studio_and_a_closed_tab_lose_nothing(page, no_voices, tmp_path):
    path = tmp_path / "lesson.toml"
    path.write_text(LESSON, encoding="utf-8")
    scratch = set(Path(no_voices["TMPDIR"]).glob("*studio*"))
    first = Studio(tmp_path, path, "--no-open", "--port", 0, env=no_voices)
    try:
        page.goto(first.address)
        words(page, "Headline").fill("Before")
        saved(page)
    finally:
        first.kill()
    append(words(page, "Headline"), " and after")
    button(page, "Record").click()
    record(page)
    page.wait_for_function("() => localStorage.length === 2")
    expect(page.locator(".notices")).to_contain_text("The studio has stopped")
    later = page.context.new_page()
    page.close()
    with running(tmp_path, path, "--no-open", "--port", first.port, env=no_voices) as second:
        later.goto(second.address)
        expect(later.get_by_text("In your own voice.")).to_be_visible()
    (edit,) = content(path)["words"]["idea"]["beats"].values()
    assert set(Path(no_voices["TMPDIR"]).glob("*studio*")) == scratch
    assert edit["headline"] == "Before and after" and (tmp_path / edit["audio"]).stat().st_size


def test_a_language_brings_its_words_and_its_voices(page, lesson):
    lesson.write_text(LESSON.replace('"none"', '"en_US-john-medium"'), encoding="utf-8")
    page.reload()
    button(page, "Look and voice").click()
    page.get_by_label("Language", exact=True).select_option(label="Spanish")
    expect(page.get_by_label("Voice", exact=True)).to_contain_text("Dora, a woman")
    assert content(lesson)["language"] == "es" and "voice" not in content(lesson)
    button(page, "Done").click()
    expect(words(page, "Headline")).to_have_text(
        built_in_script("idea", "es").beats["leaf"].headline
    )
