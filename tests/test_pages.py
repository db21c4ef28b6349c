"""The course page, in Chromium."""

import re

import numpy as np
import pytest
from browsing import (
    accessibility_faults,
    move_to,
    open_course,
    place_in_address,
    press,
    serving,
    set_speed,
    swipe,
    wait_at,
)
from lessons import MARKUP, with_markup
from playwright.sync_api import expect

from pca_data.cloud import CloudShape
from pca_explainer.publish.pages.snippet import ADDRESS, CAPTIONS, snippet
from pca_explainer.publish.pages.words import PageWords
from pca_math.fit import fit_pca
from pca_math.pair import direction
from pca_stage.script.theme import THEMES, group_colours

pytest_plugins = ["browsing"]

CAPTION = "player.textTracks[0].activeCues[0]?.getCueAsHTML().textContent.replace('\\n', ' ')"

# Where the middle of each text on the map was drawn, and how many strokes its last path had.
RECORD_LABELS = """
    window.labels = {};
    const { prototype } = CanvasRenderingContext2D;
    const { fillText, moveTo, stroke } = prototype;
    let begun = 0;
    prototype.moveTo = function (...point) {
        begun++;
        moveTo.apply(this, point);
    };
    prototype.stroke = function () {
        if (this.canvas.closest("#figure-map")) window.strokes = begun;
        begun = 0;
        stroke.call(this);
    };
    prototype.fillText = function (text, left, top, width) {
        if (this.canvas.closest("#figure-map")) labels[text] ??= left + width / 2;
        fillText.call(this, text, left, top, width);
    };
"""


@pytest.fixture
def course(page, rendered):
    return open_course(page, rendered.as_uri())


def coloured_pixels(page, colour):
    return page.locator("#figure-map .plot").evaluate(
        """(canvas, rgb) => {
            const pen = canvas.getContext("2d");
            const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
            const near = (at) => rgb.every((value, i) => Math.abs(data[at + i] - value) < 4);
            let count = 0;
            for (let at = 0; at < data.length; at += 4) count += data[at + 3] > 100 && near(at);
            return count;
        }""",
        list(bytes.fromhex(colour[1:])),
    )


def test_a_sentence_seeks_and_plays_with_its_caption(page, address, manifest):
    chapter = manifest.chapters[1]
    beat = chapter.beats[2]
    sentence = beat.sentences[-1]
    start = chapter.start / manifest.fps + sentence.start
    page.goto(f"{address}/index.html")
    set_speed(page, 0)
    assert page.evaluate("player.paused")

    page.get_by_text(sentence.text).click()
    wait_at(page, start)
    assert page.wait_for_function(CAPTION).json_value() in sentence.text
    assert page.evaluate("player.textTracks[0].mode") == "showing"
    expect(page.locator(".passage[aria-current] b")).to_have_text(beat.headline)
    expect(page.locator(".posters [aria-current] h3")).to_have_text(chapter.title)

    page.evaluate("player.playbackRate = 1")
    page.wait_for_function(f"player.currentTime > {start + 0.2}")


def test_a_link_to_a_chapter_opens_there_without_playing(page, address, manifest):
    chapter = manifest.chapters[1]
    page.goto(f"{address}/index.html#{chapter.id}")
    wait_at(page, chapter.start / manifest.fps)
    assert page.evaluate("player.paused")
    expect(page.locator(".passage[aria-current]")).to_be_in_viewport()
    expect(page.locator("#player")).to_have_css("background-image", re.compile("projection.png"))
    page.locator("#player").press("Space")
    expect(page.locator("#player")).to_have_css("background-image", "none")


def test_chapters_and_passages_work_from_the_keyboard(course, manifest):
    set_speed(course, 0)
    course.locator(".posters [data-time]").nth(1).press("Enter")
    wait_at(course, manifest.chapters[1].start / manifest.fps)
    assert place_in_address(course) == "#projection"
    course.locator(".passage button").nth(3).press("Enter")
    wait_at(course, manifest.chapters[0].beats[3].start / manifest.fps)


def test_the_moment_survives_a_section_link_and_a_reload(course, manifest):
    set_speed(course, 0)
    course.locator(".posters [data-time]").first.click()
    wait_at(course, 0)
    later = manifest.chapters[1].start / manifest.fps + 20
    move_to(course, later)
    course.get_by_role("link", name="For teachers").click()
    course.go_back()
    course.wait_for_function("location.hash === '#projection'")
    wait_at(course, later)
    course.reload()
    wait_at(course, later)


def test_a_selection_seeks_nothing_and_stops_no_later_click(course, manifest):
    set_speed(course, 0)
    box = course.locator(".passage p").nth(1).bounding_box()
    course.mouse.move(box["x"] + 50, box["y"] + 10)
    course.mouse.down()
    course.mouse.move(box["x"] + 150, box["y"] + 10)
    course.mouse.up()
    assert course.evaluate("String(getSelection()) && player.paused")
    course.locator(".passage button").nth(2).click()
    wait_at(course, manifest.chapters[0].beats[2].start / manifest.fps)


def test_a_reader_who_scrolls_away_is_left_there(course, manifest):
    second = manifest.chapters[0].beats[1].start / manifest.fps
    move_to(course, second - 0.3)
    expect(course.locator(".passage[aria-current]")).to_contain_text("0:00")
    course.evaluate("passages.scrollTop = 1500; player.muted = true; player.play()")
    expect(course.locator(".passage[aria-current]")).not_to_contain_text("0:00")
    assert course.evaluate("passages.scrollTop") == 1500
    course.get_by_role("button", name="Follow the video").click()
    expect(course.locator(".passage[aria-current]")).to_be_in_viewport()
    expect(course.locator("#follow")).to_be_hidden()


def test_the_line_reads_out_what_the_fit_says_by_mouse_touch_and_keys(course):
    fit = fit_pca(CloudShape().dataset().values)
    plot = course.get_by_role("slider", name="Angle")
    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()

    def towards(degrees):
        x, y = 150 * direction(np.radians(degrees))
        return box["x"] + box["width"] / 2 + x, box["y"] + box["height"] / 2 - y

    def check(degrees):
        kept = fit.variance_along(direction(np.radians(degrees)))
        expect(course.locator("#figure-line .kept")).to_have_text(f"{kept:.3f}")
        expect(course.locator("#figure-line .lost")).to_have_text(f"{fit.total - kept:.3f}")
        expect(course.locator("#figure-line .share")).to_have_text(f"{kept / fit.total:.1%}")

    course.touchscreen.tap(*towards(100))
    check(100)
    course.mouse.move(*towards(120))
    course.mouse.down()
    course.mouse.move(*towards(250), steps=3)
    course.mouse.up()
    check(70)
    for key in ("ArrowLeft", "ArrowLeft", "PageDown"):
        course.keyboard.press(key)
    check(58)
    course.get_by_role("button", name="Reveal the best line").click()
    check(33)
    expect(course.locator("#figure-line .note")).to_contain_text(
        "PC1: 92.7%, at 33.0°. Yours, 25° away"
    )


def test_a_verdict_stays_true_and_the_line_can_be_tried_again(course):
    plot, verdict = course.get_by_role("slider", name="Angle"), course.locator("#figure-line .note")
    course.click("#figure-line button")
    expect(verdict).to_contain_text("Yours, 63° away")
    course.get_by_role("button", name="Try again").click()
    expect(verdict).to_have_text("")
    expect(plot).to_have_attribute("aria-valuenow", "150")
    plot.focus()
    press(course, "Home", *["PageUp"] * 3, *["ArrowUp"] * 3)
    course.get_by_role("button", name="Reveal the best line").click()
    expect(verdict).to_contain_text("You found it.")
    plot.press("PageUp")
    expect(verdict).to_have_text("No line keeps more than PC1: 92.7%, at 33.0°.")


def test_on_a_phone_the_plot_fits_and_a_swipe_scrolls_past_it(course):
    course.set_viewport_size({"width": 667, "height": 375})
    plot = course.get_by_role("slider", name="Angle")
    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()
    assert box["height"] < 375
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    handle = (box["height"] / 2 - 16) * direction(np.radians(150)) * [1, -1]
    swipe(course, (x + handle[0], y + handle[1]), (0, -handle[1]))
    expect(plot).to_have_attribute("aria-valuenow", "0")
    scrolled = course.evaluate("scrollY")
    swipe(course, (x + 40, y + 100), (0, -150))
    course.wait_for_function(f"scrollY > {scrolled + 50}")
    expect(plot).to_have_attribute("aria-valuenow", "0")


def test_the_map_is_numbered_explained_and_read_by_keys(page, manifest, republish):
    figure = manifest.chapters[1].map
    figure.meanings, figure.prepared = ("large petals", ""), "centred and standardised"
    page.add_init_script(RECORD_LABELS)
    open_course(page, republish(manifest).as_uri())
    expect(page.locator("#figure-map")).to_contain_text("Columns: centred and standardised.")
    page.wait_for_function("'PC1, 92.46%: large petals →' in labels && 'PC2, 5.31%' in labels")

    page.focus("#figure-map .plot")
    press(page, "End", "ArrowLeft")
    x, y = sorted(figure.points)[-2]
    expect(page.locator("#figure-map .reading")).to_have_text(
        f"virginica; PC1 {x:.3f}; PC2 {y:.3f}"
    )
    ticks = page.evaluate("[labels['−2'], labels['2']]")
    ring = page.locator("#figure-map .ring").evaluate("(ring) => ring.offsetLeft")
    assert np.interp(2, [-2, x], [ticks[0], ring]) == pytest.approx(ticks[1], abs=1.5)
    press(page, "ArrowUp")
    above = min(point[1] for point in figure.points if point[1] > y)
    expect(page.locator("#figure-map .reading")).to_contain_text(f"PC2 {above:.3f}")


def test_a_tables_map_says_what_it_means_and_leads_to_its_names(page, manifest, republish):
    unread = manifest.chapters[0].map = manifest.chapters[1].map.model_copy()
    figure, meaning = manifest.chapters[1].map, "high in " + "a long name, " * 12 + "and mass"
    unread.meanings, figure.meanings, figure.shares = ("", ""), ("", meaning), (0.68844, 0.19314)
    figure.places, figure.names = 1, {0: "Ana", 1: "Bo"}
    figure.group_names = ["fir", "blue", "oak"]
    figure.points = [(-1, 0), (-1, 0.01), *[(1, 1)] * 111, *[(1, -1)] * 37]
    figure.groups = [0, 0, *[1] * 111, *[2] * 37]
    page.add_init_script(RECORD_LABELS)
    open_course(page, republish(manifest).as_uri())
    expect(page.locator("#figure-map .meaning")).to_have_text(f"At the high end: {meaning}")
    expect(page.locator("#figure-map .big, #figure-map dd.number")).to_have_text(
        ["88.1%", "68.8%", "19.3%"]
    )
    page.wait_for_function("'Ana' in labels && 'Bo' in labels && 'PC2, 19.3%' in labels")
    assert page.evaluate("strokes") == 2
    expect(page.locator("#figure-map")).to_contain_text("Equal points are drawn as one")
    assert coloured_pixels(page, manifest.colours[group_colours(["blue"])[0]]) > 1000


def test_the_map_shows_a_colour_scale_and_a_second_grouping(page, manifest, republish):
    figure, colours = manifest.chapters[1].map, manifest.colours
    figure.shapes, figure.shape_names = figure.groups, figure.group_names
    figure.groups, figure.group_names = None, []
    figure.levels = [(0, 1, None)[shape] for shape in figure.shapes]
    figure.scale = ("Points", "7,313", "8,893")
    open_course(page, republish(manifest).as_uri())
    expect(page.locator("#figure-map .scale")).to_have_text(
        re.compile(r"Points\s+7,313 8,893\s+No value")
    )
    for name, role in zip(figure.shape_names, ("low", "high", "residual"), strict=True):
        assert coloured_pixels(page, colours[role]) > 500
        page.get_by_label(name).uncheck()
        assert coloured_pixels(page, colours[role]) < 50


def test_the_page_follows_the_fields_that_back_restores(course, manifest):
    course.select_option("#clip", "projection")
    course.fill("#address", "https://example.edu/pca/")
    course.fill("#search", "no such words")
    course.get_by_label("setosa").uncheck()
    course.get_by_role("link", name="Open the slides").click()
    course.wait_for_url("**/slides.html*")
    course.go_back()
    expect(course.locator("#snippet")).to_have_value(re.compile("edu/pca/clips/projection.mp4"))
    expect(course.locator("#matches")).to_have_text("No matches")
    expect(course.locator("#figure-map .share")).to_contain_text("%")
    expect(course.get_by_label("setosa")).not_to_be_checked()
    colours = manifest.colours
    assert (
        coloured_pixels(course, colours["group1"]) == 0 < coloured_pixels(course, colours["group2"])
    )

    with course.context.expect_page():
        course.get_by_role("link", name="Video (MP4)").click()
    expect(course.locator("#snippet")).to_be_visible()


def test_an_address_is_mended_or_flagged(course):
    web = "https://example.edu/pca/"
    for typed, folder, note in [
        ("example.edu/pca", web, "will play"),
        (f"{web}clips/", web, "will play"),
        (f"{web}clips/rotation.mp4", web, "will play"),
        (f"{web}slides.html#rotation/2", web, "will play"),
        ("example.edu:8443/é", "https://example.edu:8443/&#233;/", "will play"),
        ("../pca", "../pca/", "beside the page"),
        ("http://example.edu", "http://example.edu/", "may refuse"),
        ("http://localhost:8000", "http://localhost:8000/", "only on this computer"),
        ("C:\\Users\\ana\\pca", None, "not a web address"),
        ("file:///home/ana/pca/index.html", None, "not a web address"),
    ]:
        course.fill("#address", typed)
        assert note in course.text_content("#address-note"), typed
        sources = re.findall(r'<source src="(.*?)"', course.input_value("#snippet"))
        assert sources == ([f"{folder}clips/rotation.mp4"] if folder else [])
        assert course.is_enabled("#copy") == bool(folder)


def test_a_group_switches_off_and_on(course, manifest):
    expect(course.locator("#figure-map .share")).to_have_text("97.77%")
    first, second = manifest.colours["group1"], manifest.colours["group2"]
    before = coloured_pixels(course, first)
    course.get_by_label("setosa").uncheck()
    assert coloured_pixels(course, first) == 0 < coloured_pixels(course, second)
    course.get_by_label("setosa").check()
    assert coloured_pixels(course, first) == pytest.approx(before, rel=0.1)


def test_a_large_map_gathers_its_unnamed_groups(page, manifest, republish):
    figure = manifest.chapters[1].map
    figure.points = list(map(tuple, np.random.default_rng(0).normal(size=(100_000, 2)).tolist()))
    figure.groups = [row % 30 for row in range(100_000)]
    figure.group_names = [f"class {group}" if group < 10 else "" for group in range(30)]
    figure.rows = 250_000
    page.goto(f"{republish(manifest).as_uri()}/index.html")
    expect(page.locator("#figure-map").get_by_role("checkbox")).to_have_count(11)
    expect(page.get_by_label("Other groups (20)")).to_be_checked()
    expect(page.locator("#figure-map")).to_contain_text("100,000 of 250,000 points are drawn")
    page.locator("#figure-map .plot").hover()
    expect(page.locator("#figure-map .tip")).to_contain_text("PC1")


def test_a_lesson_without_figures_has_nothing_to_try(page, manifest, republish):
    for chapter in manifest.chapters:
        chapter.cloud = chapter.map = chapter.view = None
    page.goto(f"{republish(manifest).as_uri()}/index.html")
    expect(page.locator("#snippet")).not_to_have_value("")
    expect(page.get_by_text("Try it yourself")).to_have_count(0)


@pytest.mark.parametrize(("same_site", "note"), [(True, ".vtt file beside"), (False, "Canvas's")])
def test_the_snippet_plays_with_captions_on_any_site(page, rendered, manifest, same_site, note):
    chapter = manifest.chapters[1]
    with serving(rendered) as served, serving(rendered) as another:
        page.goto(f"{served}/index.html")
        expect(page.locator("#address")).to_have_value(f"{served}/")
        page.select_option("#clip", chapter.id)
        page.fill("#address", "../" if same_site else f"{served}/index.html#rotation")
        expect(page.locator("#captions-note")).to_contain_text(note)
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.click("#copy")
        expect(page.locator("#copied")).to_have_text("Copied.")
        copied = page.evaluate("navigator.clipboard.readText()")

        page.goto(f"{served if same_site else another}/clips/")
        page.set_content(copied)
        page.wait_for_function("document.querySelector('track').track.mode === 'showing'")
        page.wait_for_function("document.querySelector('track').track.cues.length")
        duration = page.wait_for_function("document.querySelector('video').duration").json_value()
    assert duration == pytest.approx(chapter.frames / manifest.fps, abs=0.1)
    *said, credit = page.locator("details p").all_text_contents()
    assert said == [beat.words for beat in chapter.beats] and "Fisher" in credit
    tags = page.evaluate("[...document.body.querySelectorAll('*')].map((tag) => tag.localName)")
    assert set(tags) == {"div", "video", "source", "track", "details", "summary", "span", "p"}


def test_a_snippet_leaves_nothing_for_markdown_or_a_template_to_act_on(manifest):
    chapter = with_markup(manifest).chapters[0]
    chapter.title += " λ"
    text = (
        snippet(manifest, chapter, PageWords(manifest)).replace(ADDRESS, "").replace(CAPTIONS, "")
    )
    assert text.isascii() and " &#955;" in text
    assert text.split("\n")[1].startswith('<video class="nomediaplugin"')
    assert not set(text) & set("${}*_`\\")
    assert all(line.startswith("<") for line in text.split("\n"))


def test_markup_stays_text(page, manifest, republish):
    page.goto(f"{republish(with_markup(manifest)).as_uri()}/index.html")
    assert page.title() == MARKUP
    for selector in ("h1", ".posters h3", ".passage b", ".passage p", ".switches bdi", "option"):
        expect(page.locator(selector).first).to_contain_text(MARKUP)
    assert page.evaluate("player.textTracks[0].cues[0].getCueAsHTML().textContent") == MARKUP
    page.fill("#search", "<b>&")
    expect(page.locator("mark").first).to_have_text("<b>&")

    page.fill("#address", 'https://example.org/a"><b> $&')
    page.set_content(page.input_value("#snippet").replace("https:", "data:"))
    expect(page.locator("summary span")).to_have_text(MARKUP)
    expect(page.locator("b")).to_have_count(0)


@pytest.mark.parametrize(("theme", "width"), [("dark", 1280), ("light", 320)])
def test_the_page_is_accessible_and_fits(page, manifest, republish, theme, width):
    manifest.theme, manifest.colours, manifest.language = theme, THEMES[theme], "de"
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{republish(manifest).as_uri()}/index.html#rotation")
    expect(page.locator("#figure-line .share")).to_contain_text("%")
    page.click("#figure-line button")
    page.fill("#search", "the")
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate("[document.querySelector('.presses span').lang, passages.lang]") == [
        "en",
        "de",
    ]


@pytest.mark.parametrize("name", ["index.html", "slides.html"])
def test_a_page_without_its_video_says_so(page, manifest, republish, name):
    folder = republish(manifest)
    (folder / "lesson.mp4").unlink()
    page.goto((folder / name).as_uri())
    expect(page.locator("#trouble, .trouble")).to_contain_text("Keep lesson.mp4 in the same folder")
