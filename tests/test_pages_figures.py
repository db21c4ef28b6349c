"""The figures, in Chromium. What they draw is read back, and fitted by pca_math."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from browsing import accessibility_faults, move_to, open_course, press, swipe
from lessons import brief_lesson
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from staging import planned_chapters

from pca_data.cloud import CloudShape
from pca_data.tables import digits, iris
from pca_explainer.lesson.file import read
from pca_explainer.lesson.plan import make_plan
from pca_explainer.publish.disclosure import disclosure
from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.pages.figures import STEPS
from pca_explainer.publish.pages.write import course_page, write_pages
from pca_explainer.publish.pages.youtube import chapter_times
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_math.choosing import numbers_stored, rms
from pca_math.fit import covariance, fit_pca
from pca_math.views import principal_view, share_in
from pca_scenes import catalogue
from pca_stage.script.words import Script

pytest_plugins = ["browsing"]

# Each canvas keeps the discs, the first corners of other filled shapes, and the texts last drawn.
RECORD = """{
    const { prototype } = CanvasRenderingContext2D;
    const after = (name, note) => {
        const original = prototype[name];
        prototype[name] = function (...values) {
            note(this.canvas, ...values);
            return original.apply(this, values);
        };
    };
    after("scale", (canvas) => (canvas.drawn = { discs: [], corners: [], texts: [] }));
    after("arc", (canvas, x, y) => (canvas.last = ["discs", [x, y]]));
    after("moveTo", (canvas, x, y) => (canvas.last = ["corners", [x, y]]));
    after("fill", ({ drawn, last }) => last && drawn[last[0]].push(last[1]));
    after("fillText", ({ drawn }, text, x, y, width) => drawn.texts.push([text, x + width / 2, y]));
}"""


@pytest.fixture(scope="module", autouse=True)
def recording(tab):
    tab.add_init_script(RECORD)
    tab.emulate_media(reduced_motion="reduce")


@pytest.fixture(scope="module")
def keep():
    (planned,) = planned_chapters(["compression"])
    return planned.facts.record().keep


@pytest.fixture
def opened(page, manifest, tmp_path):
    """Opens the course page of the manifest as it then is, with no media, at one figure."""

    def open_at(name):
        write_pages(manifest, tmp_path)
        page.goto(f"{tmp_path.as_uri()}/index.html")
        figure = page.locator(f"#figure-{name}")
        expect(figure.locator(".share")).to_contain_text("%")
        figure.locator(".grip").scroll_into_view_if_needed()
        return figure

    return open_at


def number(text):
    return float(text.replace("−", "-").replace(",", "").rstrip("%°"))


def numbers(figure, selector):
    return [number(text) for text in figure.locator(selector).all_text_contents()]


def drawn(figure):
    return figure.locator(".plot").evaluate("(canvas) => canvas.drawn")


def on_screen(figure, pixel):
    figure.locator(".plot").scroll_into_view_if_needed()
    box = figure.locator(".plot").bounding_box()
    return box["x"] + pixel[0], box["y"] + pixel[1]


def drag(page, start, by):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*np.add(start, by), steps=2)
    page.mouse.up()


def checked_points(figure):
    """The points as read off the axes' numbers, once the panel agrees with their fit."""
    picture = drawn(figure)
    ticks = np.array(
        [
            (number(t), x, y)
            for t, x, y in picture["texts"]
            if t[-1].isdigit() and t[0] in "−0123456789"
        ]
    )
    across = ticks[:, 2] == ticks[:, 2].max()
    scales = [
        np.polyfit(some[:, axis], some[:, 0], 1)
        for axis, some in ((1, ticks[across]), (2, ticks[~across]))
    ]
    points = np.column_stack(
        [np.polyval(*pair) for pair in zip(scales, np.transpose(picture["discs"]), strict=True)]
    )
    fit = fit_pca(points)
    last_digit = fit.total / 1999
    assert_allclose(numbers(figure, ".variance"), fit.variances, atol=last_digit)
    assert_allclose(numbers(figure, "td"), covariance(points).ravel(), atol=last_digit)
    assert numbers(figure, ".share") == pytest.approx([100 * fit.shares[0]], abs=0.051)
    tilt = np.degrees(np.arctan(fit.components[0, 1] / fit.components[0, 0]))
    assert numbers(figure, ".tilt") == pytest.approx([tilt], abs=0.51)
    return points


def turn_between(before, after):
    first, second = (fit_pca(points).components[0] for points in (before, after))
    return np.degrees(np.arccos(abs(first @ second)))


def test_points_are_moved_added_and_removed_by_mouse_touch_and_keys(page, opened):
    figure = opened("points")
    start = checked_points(figure)
    cloud = fit_pca(CloudShape().dataset().values).centre(CloudShape().dataset().values)
    assert len(start) == 12 and turn_between(start, cloud) < 3
    assert np.linalg.norm(start[:, None] - cloud, axis=2).min(axis=1).max() < 1e-4

    for move, by in ((drag, (0, 200)), (swipe, (30, -60))):
        held = drawn(figure)["discs"][-1]
        move(page, on_screen(figure, np.add(held, 5)), by)
        last = "document.querySelector('#figure-points .plot').drawn.discs.at(-1)"
        page.wait_for_function(f"Math.abs({last}[1] - {held[1] + by[1]}) < 1")
        moved = checked_points(figure)
        assert_allclose(moved[:-1], start[:-1], atol=1e-6)
        assert turn_between(start, moved) > 3

    page.touchscreen.tap(*on_screen(figure, (90, 70)))
    page.mouse.dblclick(*on_screen(figure, (200, 70)))
    assert_allclose(drawn(figure)["discs"][12:], [(90, 70), (200, 70)], atol=1)
    page.mouse.dblclick(*on_screen(figure, (90, 70)))
    assert len(checked_points(figure)) == 13
    drag(page, on_screen(figure, (200, 70)), (-220, 0))
    assert drawn(figure)["discs"][-1][0] > 0

    press(page, "Home", "Delete", "+", "ArrowUp", "Shift+ArrowRight")
    *others, added = drawn(figure)["discs"]
    assert_allclose(added, np.add(np.mean(others, axis=0), (2, -10)))
    assert len(checked_points(figure)) == 13
    expect(figure.locator(".reading")).to_contain_text(figure.locator(".share").text_content())
    figure.get_by_role("button", name="Reset").click()
    assert_allclose(checked_points(figure), start, atol=1e-6)


def test_one_press_adds_an_outlier_changes_a_unit_or_standardises(opened):
    figure = opened("points")

    def after(name):
        figure.get_by_role("button", name=name).click()
        return checked_points(figure)

    start, pulled = checked_points(figure), after("Add an outlier")
    expect(figure.locator(".note")).to_contain_text(
        f"among 13 turned the best line by {turn_between(start, pulled):.0f}°"
    )
    assert turn_between(start, pulled) > 20
    assert_allclose(after("Change a unit"), pulled * (1, 10), atol=1e-5)
    assert_allclose(after("Change it back"), pulled, atol=1e-5)
    after("Change a unit")
    assert_allclose(
        after("Standardise"), fit_pca(pulled, standardise=True).centre(pulled), atol=1e-5
    )
    whole = after("Use 150 points")
    assert numbers(figure, ".share, .tilt") == [92.7, 33]
    assert turn_between(whole, after("Add an outlier")) < 2


def test_points_with_no_best_line_or_no_spread_are_said_to_have_none(page, manifest, opened):
    manifest.chapters[0].cloud.points = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    figure = opened("points")
    expect(figure.locator(".note")).to_contain_text("No line is the best")
    expect(figure.locator("[name=amount]")).to_be_hidden()
    figure.locator(".plot").focus()
    press(page, *["Home", "Delete", "End", "Delete"] * 2)
    assert len(drawn(figure)["discs"]) == 2
    figure.get_by_role("button", name="Standardise").click()
    expect(figure.locator(".note")).to_contain_text("never varies")
    assert numbers(figure, "td") == [0, 0, 0, 1]


def checked_view(figure, data, columns, places):
    """The view as read off the columns' arrows, once the cloud and the score agree with it."""
    picture, fit = drawn(figure), fit_pca(data.values, standardise=data.standardise)
    middle = figure.locator(".plot").evaluate("(c) => [c.clientWidth / 2, c.clientHeight / 2]")
    view = np.zeros((len(data.features), 2))
    view[columns] = np.subtract(picture["corners"], middle) * (1, -1)
    view /= np.linalg.norm(view[:, 0])
    assert_allclose(view.T @ view, np.eye(2), atol=1e-9)
    check_cloud(figure, fit.centre(data.values) @ view)
    assert numbers(figure, ".share") == pytest.approx([100 * share_in(fit, view)], abs=10**-places)
    return view


def check_cloud(figure, expected):
    """To a pixel, at any one scale."""
    discs = np.array(drawn(figure)["discs"]) * (1, -1)
    discs -= discs.mean(axis=0)
    expected = expected * rms(discs) / rms(expected)
    assert np.linalg.norm(discs[:, None] - expected, axis=2).min(axis=0).max() < 1


def test_the_flowers_turn_by_mouse_touch_and_keys_and_then_to_pcas_answer(page, manifest, opened):
    data = iris()
    fit, record = fit_pca(data.values), manifest.chapters[1].view
    columns = [data.features.index(name) for name, _ in record.spokes]
    record.groups, record.group_names = None, []
    figure = opened("view")
    views = [checked_view(figure, data, columns[:3], 2)]
    for turn in (
        lambda: drag(page, on_screen(figure, (300, 200)), (-60, 50)),
        lambda: swipe(page, on_screen(figure, (420, 280)), (0, 90)),
        lambda: press(page, "ArrowLeft", "ArrowUp"),
    ):
        before = figure.locator(".share").text_content()
        turn()
        expect(figure.locator(".share")).not_to_have_text(before)
        views.append(checked_view(figure, data, columns[:3], 2))
    assert numbers(figure, ".yours")[0] >= 100 * max(share_in(fit, view) for view in views) - 0.01

    figure.get_by_role("button", name="Let PCA turn it").click()
    checked_view(figure, data, columns[:3], 2)
    most = fit_pca(data.values[:, columns[:3]]).variances[:2].sum() / fit.total
    expect(figure.locator(".note")).to_have_text(
        f"No view of these three columns shows more than {most:.2%}."
    )
    figure.get_by_role("button", name="Turn through all 4 columns").click()
    expect(figure.locator(".share")).to_have_text(f"{fit.held(2):.2%}")
    check_cloud(figure, fit.centre(data.values) @ principal_view(fit))
    figure.locator(".plot").press("ArrowRight")
    assert share_in(fit, checked_view(figure, data, columns, 2)) < fit.held(2)
    figure.get_by_role("button", name="Try again").click()
    assert_allclose(checked_view(figure, data, columns[:3], 2), views[0])


def table(rows, columns):
    random = np.random.default_rng(columns)
    values = random.normal(size=(rows, 3)) @ random.normal(size=(3, columns))
    return read_memory(values + random.normal(size=values.shape), TableOptions())


def record_of(chapter, reading):
    (planned,) = planned_chapters([chapter], reading)
    return planned.facts.record()


@pytest.mark.parametrize("columns", [3, 5, 40])
def test_a_tables_view_ends_on_its_map_and_is_disclosed(manifest, opened, tmp_path, columns):
    reading = table(30, columns)
    record, (planned,) = record_of("projection", reading), planned_chapters(["projection"], reading)
    data, toured = planned.facts.data, planned.facts.tour.columns.tolist()
    manifest.chapters[1].view, manifest.chapters[1].own_data = record.view, True
    assert record.view.points == sorted(record.view.points)
    assert len(record.view.points[0]) == min(5, columns)
    said = next(line for line in disclosure(tmp_path, manifest, data) if "values of" in line)
    # Three columns and two scores are five numbers, from which a narrow table's rows follow.
    given_away = data.features if columns <= 5 else [data.features[c] for c in toured]
    assert set(said.partition("values of ")[2].split(", ")) == set(given_away)

    figure = opened("view")
    checked_view(figure, data, toured, 1)
    for _ in range(1 + (columns > 3)):
        figure.get_by_role("button").click()
    expect(figure.locator(".share")).to_have_text(planned.facts.values["held"])
    check_cloud(figure, np.array(record.map.points))


def test_no_view_is_published_that_the_video_does_not_draw(tmp_path):
    def view(*kept):
        lesson = read(brief_lesson(tmp_path / "lesson.toml", projection=kept))
        return make_plan(lesson).chapters[0].facts.record().view

    assert view("flowers", "turn", "reveal").group_names == ["setosa", "versicolor", "virginica"]
    assert view("flowers", "turn").groups is None
    assert view("turn", "reveal") is view("flowers", "reveal") is None


def test_a_slider_rebuilds_the_digits(page, manifest, opened, keep):
    manifest.chapters[1].keep = keep
    figure, values = opened("keep"), digits().values
    fit = fit_pca(values)
    paper, ink = (int(manifest.colours[role][1:3], 16) for role in ("grid", "ink"))

    def check(k, first=0):
        reds = figure.locator(".copies canvas").evaluate_all(
            "(all) => all.map((c) => [...c.getContext('2d').getImageData(0, 0, 8, 8).data])"
        )
        rebuilt = fit.reconstruct(values, k)
        levels = np.clip(rebuilt[first : first + 6] / 16, 0, 1)
        assert_allclose(np.array(reds)[:, ::4], paper + (ink - paper) * levels, atol=0.6)
        *parts, stored = numbers(figure, ".stored")
        assert sum(parts) == stored == numbers_stored(fit, k)
        expected = [
            f"{fit.held(k):.1%}",
            f"{stored / values.size:.0%}",
            f"{rms(rebuilt - values):.2f}",
        ]
        expect(figure.locator(".share, .size, .error")).to_have_text(expected)
        assert figure.locator(".patterns :not(.dropped)").count() == (k % 16 or min(k, 16))

    figure.get_by_role("slider").press("Home")
    check(0)
    press(page, "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowUp")
    check(3)
    figure.get_by_role("slider").tap()
    check(32)
    figure.locator(".patterns canvas").nth(3).click()
    figure.get_by_role("button", name="Show other digits").click()
    check(20, first=6)
    figure.get_by_role("slider").press("End")
    check(64, first=6)
    expect(figure.locator(".note")).to_contain_text("more than the original")
    page.set_viewport_size({"width": 320, "height": 600})
    assert figure.evaluate("(figure) => figure.scrollWidth") < 320
    assert accessibility_faults(page, "#figure-keep") == []


def test_the_link_under_the_video_leads_to_the_figure_of_the_beat(page, rendered, manifest):
    open_course(page, rendered.as_uri())
    link = page.locator(".under").get_by_role("link", name="Try it")
    expect(link).to_have_text("Try it: Move the points")
    chapter = manifest.chapters[1]
    for beat, title in ((chapter.beats[-1], "on two components"), (chapter.beats[1], "best view")):
        move_to(page, (chapter.start + beat.start + 1) / manifest.fps)
        expect(link).to_contain_text(title)
    page.evaluate("player.muted = true; player.play()")
    link.click()
    expect(page.locator("#figure-view .plot")).to_be_in_viewport()
    assert page.evaluate("player.paused")
    page.locator("#figure-view").get_by_role("link", name="Back to the video").click()
    expect(page.locator("#player")).to_be_in_viewport()
    expect(page.locator(".posters li").nth(1).locator(".to-figure")).to_have_count(2)


def test_the_beats_that_have_a_figure_exist():
    for chapters in STEPS.values():
        for chapter, beats in chapters.items():
            assert set(beats.split()) <= set(Script.load(catalogue.script(chapter)).beats)


@pytest.mark.parametrize("stored", ["format-1", "format-2"])
def test_a_folder_of_an_earlier_release_gets_the_figures_that_it_has_data_for(
    page, tmp_path, stored
):
    shutil.copy(Path(__file__).with_name("stored") / stored / "lesson.json", tmp_path)
    manifest = Manifest.load(tmp_path)
    write_pages(manifest, tmp_path)
    open_course(page, tmp_path.as_uri())
    expect(page.locator("#figure-points .share")).to_contain_text("%")
    assert len(checked_points(page.locator("#figure-points"))) == 12
    assert page.locator("#figure-map").count() == any(chapter.map for chapter in manifest.chapters)


def test_the_figures_of_a_large_table_add_under_300_kb_to_the_slides(manifest, keep, tmp_path):
    def size():
        write_pages(manifest, tmp_path)
        return (tmp_path / "slides.html").stat().st_size

    reading, (first, second) = table(5000, 8), manifest.chapters
    projection = record_of("projection", reading)
    first.cloud, first.keep = record_of("rotation", reading).cloud, keep
    second.view, second.map = projection.view, projection.map
    assert len(first.cloud.points) == len(second.view.points) == 2000
    with_all = size()
    first.cloud = first.keep = second.view = second.map = None
    assert 100_000 < with_all - size() < 280_000  # the rest is for the scripts that every page has


def with_lengths(manifest, *seconds):
    model = manifest.chapters[0]
    starts = np.cumsum([0, *seconds]) * manifest.fps
    manifest.frames = round(starts[-1])
    manifest.chapters = [
        model.model_copy(update={"title": title, "start": round(start), "beats": model.beats[:1]})
        for title, start in zip("ABCDEF", starts[:-1], strict=False)
    ]
    return manifest


@pytest.mark.parametrize(
    ("seconds", "times"),
    [
        ((10, 3599.9, 10.1), "0:00 A|0:10 B|1:00:09 C"),
        ((9.9, 60, 4, 30, 20, 9), "0:00 B|1:09 D|1:43 E"),
        ((20, 20, 9), ""),
    ],
)
def test_chapter_times_keep_to_youtubes_rules(manifest, seconds, times):
    assert chapter_times(with_lengths(manifest, *seconds)) == times.replace("|", "\n")


def test_a_lesson_of_two_chapters_is_divided_by_its_headlines_to_be_copied(page, manifest, opened):
    for beat in manifest.chapters[0].beats:
        beat.headline = "x <b>\n</textarea> & y"
    opened("line")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy the times").click()
    expect(page.locator("#times-copied")).to_have_text("Copied.")
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[0] == "0:00 x ＜b＞ ＜/textarea＞ & y" and len(lines) > 10
    starts = [np.dot([60, 1], [*map(int, line.split()[0].split(":"))]) for line in lines]
    assert np.diff([*starts, manifest.frames / manifest.fps]).min() >= 10
    assert "Copy the times</" not in course_page(manifest, packaged=True)
