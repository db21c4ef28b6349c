"""What `intro` and `projection` draw: the flowers, the turn to the best view, and the map."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.spatial import ConvexHull
from sklearn.decomposition import PCA
from staging import (
    Played,
    correlated,
    frame,
    in_data_units,
    lesson,
    number,
    of_kind,
    planned_chapters,
    play,
    played_through,
    shapes,
    texts,
    watch,
)

from pca_data.tables import iris
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import make_plan
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_math.dataset import Dataset
from pca_math.fit import covariance, fit_pca
from pca_math.flat_map import FlatMap
from pca_math.tour import Tour
from pca_math.views import ViewPath, principal_view, share_in
from pca_stage.drawing.shapes import Curve, Dots
from pca_stage.film.check import layout_faults
from pca_stage.flower import Flowers


def test_variance_in_view_is_that_of_the_points_drawn():
    def look(chapter):
        dots = shapes(chapter, "cloud", Dots)
        points = in_data_units(chapter, np.vstack([group.points for group in dots]))
        return points, shapes(chapter, "readout"), {group.colour for group in dots}

    values = iris().values
    seen = watch(planned_chapters(["projection"])[0], look, beats=["ask_more", "turn", "reveal"])
    centred, readings = values - values.mean(axis=0), []
    for points, (readout,), colours in seen["ask_more"] + seen["turn"]:
        readings.append(number(readout.content))
        share = covariance(points).trace() / covariance(values).trace()
        assert readings[-1] == pytest.approx(100 * share, abs=0.0051)
        view = np.linalg.lstsq(centred, points)[0]
        assert_allclose(view.T @ view, np.eye(2), atol=1e-9)  # a true orthogonal projection
        assert colours == {"points"}
    climb = readings[len(seen["ask_more"]) :]
    assert climb == sorted(climb) and climb[-1] == 97.77 and len(set(climb)) > 30
    assert len(seen["reveal"][-1][2]) == 3


@pytest.mark.parametrize("seed", range(40))
def test_the_path_to_the_principal_plane_is_a_smooth_turn_with_no_flip(seed):
    columns = 2 + seed % 6
    values, flip = correlated(40, columns, seed=seed), [(), (0,), (1,), (0, 1, 2)][seed // 6 % 4]
    flat = FlatMap(Dataset("table", values, tuple("abcdefg"[:columns])), flip)
    fit, start, path = flat.fit, flat.start, flat.path
    signs = [[-1 if component in flip else 1] for component in range(columns)]
    assert_allclose(fit.components, fit_pca(values).components * signs)
    assert start.min() == 0  # the two columns run right and up, as in any plot
    views = np.array([path.at(step) for step in np.linspace(0, 1, 101)])
    assert_allclose(views[0], start, atol=1e-9)
    assert_allclose(views[-1], principal_view(fit), atol=1e-9)
    assert_allclose(views.transpose(0, 2, 1) @ views, np.tile(np.eye(2), (101, 1, 1)), atol=1e-9)
    assert np.abs(np.diff(views, axis=0)).max() < 0.05
    assert (np.linalg.det(start.T @ views) > 0).all()
    assert (np.diff([share_in(fit, view) for view in views]) > -1e-12).all()


@pytest.mark.parametrize("columns", [3, 4, 6, 60])
def test_a_tour_shows_the_whole_table_through_each_of_its_views(columns):
    values = correlated(40, columns, seed=columns)
    tour = Tour(FlatMap(Dataset("table", values, tuple(map(str, range(columns))))))
    for circled, turned in [(0, 0), (0.4, 0), (1, 0), (1, 0.3), (1, 1)]:
        view = tour.view(circled, turned)
        points = (values - values.mean(axis=0)) @ view
        assert_allclose(tour.seen(view), points, atol=1e-9)
        assert_allclose(tour.shares_in(view), points.var(axis=0) / values.var(axis=0).sum())


def test_a_path_between_planes_at_right_angles():
    start, end = np.eye(4)[:, :2], np.eye(4)[:, [3, 2]]
    path = ViewPath(start, end)
    assert_allclose(path.at(1), end, atol=1e-12)
    assert_allclose(path.at(0.4).T @ path.at(0.4), np.eye(2), atol=1e-12)


def drawn_sizes(flowers):
    """Each flower's four measurements in pixels, from its outlines: the blades' reach and girth."""
    blades = flowers.outlines - flowers.centres[:, None, None]
    lengths = np.linalg.norm(blades[..., 6, :], axis=-1)
    widths = np.linalg.norm(blades[..., 3, :] - blades[..., 9, :], axis=-1)
    assert_allclose(np.ptp([lengths, widths], axis=-1), 0, atol=1e-9)  # all three are alike
    return np.column_stack([lengths[0, :, 0], widths[0, :, 0], lengths[1, :, 0], widths[1, :, 0]])


def ends_of_beats(chapter_id, look):
    seen = {}
    part = planned_chapters([chapter_id])[0]
    play(part, on_beat=lambda chapter, beat: seen.update({beat.id: look(chapter, beat.id)}))
    return seen


def test_flowers_on_the_map_are_drawn_from_their_rows_and_explain_its_axes():
    def look(chapter, beat):
        found = shapes(chapter, "model" if "along" in beat else "flowers", Flowers)
        return [(in_data_units(chapter, f.centres), drawn_sizes(f)) for f in found]

    seen, values = ends_of_beats("projection", look), iris().values
    pca = PCA(2).fit(values)
    places, sizes = (np.vstack(part) for part in zip(*seen["remember"], strict=True))
    rows = np.linalg.norm(pca.transform(values) - places[:, None], axis=2).argmin(axis=1)
    assert len(rows) > 30
    assert_allclose(places, pca.transform(values)[rows], atol=1e-9)
    assert np.ptp(sizes / values[rows]) < 1e-9  # one scale for them all
    for beat, growing in (("along_pc1", [2, 3]), ("along_pc2", [0, 1])):
        places, sizes = (np.vstack(part) for part in zip(*seen[beat], strict=True))
        assert np.ptp(sizes / pca.inverse_transform(places)) < 1e-9
        assert sorted(np.argsort(sizes[1] / sizes[0])[2:]) == growing
    figure = played_through("projection").record.map
    assert figure.meanings == ("large petals", "large sepals")


def test_the_intro_draws_its_flowers_its_plots_and_its_map_from_the_table():
    played, values = played_through("intro"), iris().values
    seen = {
        beat: (
            [drawn_sizes(flowers) for flowers in of_kind(Flowers, drawn)],
            [dots.points for dots in of_kind(Dots, drawn)],
            played.shown[beat],
        )
        for beat, drawn in played.shapes.items()
    }
    garden = np.vstack(seen["garden"][0])
    garden = (garden * values.max() / garden.max()).round(6)
    assert sorted(garden.tolist()) == sorted(values.tolist())
    (flower,), _, shown = seen["row"]
    assert np.ptp(flower / [float(text) for text in shown if re.fullmatch(r"\d\.\d", text)]) < 1e-9

    plotted = [-np.corrcoef(points.T)[0, 1] for points in seen["pairs"][1]]
    assert_allclose(plotted, np.corrcoef(values.T)[np.triu_indices(4, 1)])
    assert "499,500" in seen["wider"][2] and "half a million" in played.said
    spreads = seen["glimpse"][1][0].var(axis=0)
    assert spreads[0] / spreads[1] == pytest.approx(
        np.divide(*PCA(2).fit(values).explained_variance_)
    )
    (island,), (mainland,) = seen["family"][0]
    assert island[2] < mainland[2] / 3 and "50 flowers stand apart at a glance" in seen["family"][2]


def test_a_colour_scale_and_markers_are_drawn_as_published():
    values = correlated(60, 4)
    age, sex = np.arange(60.0) + 20, np.array(["f", "m", "m"] * 20)
    age[7] = np.nan
    reading = read_memory(frame(values, age=age, sex=sex), TableOptions(label="age", shape="sex"))
    (part,) = planned_chapters(["projection"], reading)
    chapter, figure = play(part), part.facts.map_figure
    assert layout_faults(chapter.mobjects) == []
    assert {"age", "20", "79", "sex", "f", "m"} <= set(texts(chapter))
    assert (figure.scale, figure.shape_names) == (("age", "20", "79"), ["f", "m"])
    rows = []
    for dots in shapes(chapter, "cloud", Dots):
        for point in in_data_units(chapter, dots.points):
            rows.append(row := np.linalg.norm(figure.points - point, axis=1).argmin())
            assert dots.marker == {"f": "circle", "m": "triangle"}[sex[row]]
            if row == 7:
                assert (dots.colour, figure.levels[row]) == ("residual", None)
                continue
            _, end, amount = dots.colour
            level = (1 + amount * {"low": -1, "high": 1}[end]) / 2
            assert level == figure.levels[row] == pytest.approx(row / 59, abs=1 / 64)
    assert sorted(rows) == list(range(60))


def test_the_outlines_drawn_are_the_groups_own_hulls():
    points, played = PCA(2).fit_transform(iris().values), played_through("projection")
    (drawn,) = played.marks["groups_one_apart"]["outlines"]
    areas = [ConvexHull(rim.points).volume for rim in of_kind(Curve, drawn) if not rim.width]
    hulls = [ConvexHull(points[iris().groups == group]).volume for group in range(3)]
    assert np.ptp(np.log(np.divide(areas, hulls))) < 1e-9


def test_a_teachers_axes_are_flipped_and_named():
    reading = read_memory(frame(correlated(40, 4)), TableOptions())
    axes = {"pc1": "overall size", "flip": ["pc2"]}
    plain, edited = (
        make_plan(Lesson(chapters=["projection"], **more), reading).chapters[0]
        for more in ({}, {"axes": axes})
    )
    points = np.array(plain.facts.map_figure.points)
    assert_allclose(edited.facts.map_figure.points, points * (1, -1))
    assert edited.facts.map_figure.meanings == ("overall size", "")
    played = Played(edited)
    assert played.faults == []
    assert any(text.endswith(": overall size →") for text in played.shown["remember_table"])


def test_known_results_are_said():
    for phrase in ("92.46%", "5.31%", "97.77%", "setosa, stands apart"):
        assert phrase in played_through("projection").said


def test_the_weights_shown_are_the_components():
    for rank, weights in enumerate(PCA(2).fit(iris().values).components_, start=1):
        shown = played_through("projection").shown[f"along_pc{rank}"]
        found = [number(shown[shown.index(f"× {name}") - 1]) for name in iris().features]
        assert_allclose(found, weights, atol=0.005)


def test_a_table_with_much_to_say_of_it_gets_a_shorter_tour():
    values = np.exp(1.5 * stats.zscore(correlated(60, 4)))
    table = frame(values, kind=["a", "b"] * 30, who=[f"Al{i}x" for i in range(60)])
    played = lesson(table, ["projection"], show_names=True)["projection"]
    assert {"skew_log", "names", "reveal"} <= played.beats.keys() and played.faults == []
    assert played.record.beats[-1].end / 30 <= 90
