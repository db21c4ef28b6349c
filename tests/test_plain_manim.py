"""A user's own chapter may mix plain Manim with marks; and what we assume of Manim's insides."""

import inspect
import textwrap

import av
import manim
import pytest
from PIL import Image
from staging import correlated, frame, planned_chapters, play, shapes, visible_marks, watch

from pca_explainer import InputError, render
from pca_explainer.job.play import staged
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_stage.film.camera import COUNTLESS
from pca_stage.film.performance import Audience
from pca_stage.script.setting import VideoFormat

VIDEO = VideoFormat(320, 180, 10)
OPENING = """
import numpy as np
from manim import *
from pca_stage.chapter import Chapter
from pca_stage.framing import Framing
from pca_stage.layout import STAGE
from pca_stage.plane import Plane

class Mine(Chapter):
    def construct(self):
        plane = Plane(STAGE, Framing(100))
"""


@pytest.fixture
def own(tmp_path):
    def write(body, name="mine", beats=("one",), **options):
        (tmp_path / f"{name}.toml").write_text(
            "".join(f'beats.{beat}.headline = "One"\n' for beat in beats)
        )
        source = tmp_path / f"{name}.py"
        source.write_text(OPENING + textwrap.indent(textwrap.dedent(body), " " * 8))
        return planned_chapters([str(source)], **options)[0]

    return write


def frames(planned):
    """With the closing fade."""
    seen = []

    class Everything(Audience):
        def film_for(self, beat):
            return self

        def add(self, pixels, changed, key):
            seen.append(pixels[..., :3].copy())

    with staged(planned, VIDEO, Everything()) as chapter:
        chapter.render()
    return seen, chapter.performance.beats[0]


def test_a_value_tracker_moves_a_cloud(own):
    planned = own("""
        x = ValueTracker(0)
        self.add(plane.cloud(lambda: np.array([[x.get_value(), 0.0]])))
        self.beat("one", x.animate.set_value(3))
    """)
    places = []
    play(planned, VIDEO, on_frame=lambda c, _: places.append(shapes(c, "cloud")[0].points[0, 0]))
    assert places == sorted(places) and len(set(places)) >= 9 and places[-1] == 960 + 300


@pytest.mark.parametrize(
    "step", ["mark.animate.shift(UP)", "FadeIn(mark)", "AnimationGroup(FadeOut(Group(mark)))"]
)
def test_manim_is_refused_a_mark_with_what_to_use(own, step):
    planned = own(f'mark = plane.cloud(np.eye(2))\nself.beat("one", {step})')
    with pytest.raises(InputError, match=r"mark\.appear\(\).*knob\.to"):
        play(planned)


def test_plain_mobjects_and_pictures_are_drawn_and_fade_with_the_rest(own, tmp_path):
    Image.new("RGB", (8, 8), "#ff0000").save(tmp_path / "red.png")
    seen, beat = frames(
        own(f"""
            self.add(ImageMobject({str(tmp_path / "red.png")!r}).set(height=2).shift(4 * LEFT))
            self.beat("one", Square(fill_opacity=1).animate.shift(4 * RIGHT))
        """)
    )
    assert seen[beat.end - 1][90, [70, 160, 250]].tolist() == [[255, 0, 0], [16, 21, 31], [255] * 3]
    assert 16 < seen[beat.end + 1][90, 250, 0] < 255
    assert (seen[-1] == (16, 21, 31)).all()


def test_wait_until_stops_when_its_condition_holds(own):
    planned = own("""
        dot = Dot().add_updater(lambda dot, dt: dot.shift(dt * RIGHT))
        self.add(dot)
        self.wait_until(lambda: dot.get_x() > 1.95)
        self.beat("one")
    """)
    assert frames(planned)[1].start == play(planned, VIDEO).performance.beats[0].start == 20


def test_a_chapter_with_a_built_ins_name_is_still_the_users(own):
    reading = read_memory(frame(correlated(20, 3)), TableOptions())
    planned = own("self.table(None)\nself.beat('one')", "limits", reading=reading)
    assert play(planned).facts.own_data


def test_it_renders_and_leaves_nothing_in_the_working_folder(own, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own("""
        # These three need the libraries that a worker puts off importing.
        graph = Graph([1, 2], [(1, 2)], layout="circular").scale(0.2).to_corner(UL)
        code = Code(code_string="x = 1", language="python").to_corner(UR)
        self.beat("one", FadeIn(Text("hello"), graph, code, Square(fill_opacity=1).rotate(1)))
    """)
    result = render(chapters="mine.py", quality="draft", fps=5, voice="none", output="out")
    with Image.open(result.clips["mine"].with_suffix(".png")) as poster:
        assert poster.getpixel((427, 200)) == (255, 255, 255)
    assert {path.name for path in tmp_path.iterdir()} == {"mine.py", "mine.toml", "out"}


def test_a_crowd_in_motion_gives_up_bytes_and_rests_as_sharp(own, tmp_path):
    def filmed(points):
        own(f"""
            x, dots = ValueTracker(0), np.column_stack(np.divmod(range({points}), 32)) / 8 - 2
            self.add(plane.cloud(lambda: dots * [1 + x.get_value(), 1]))
            self.beat("one", x.animate.set_value(1))
        """)
        options = {"quality": "draft", "voice": "none", "output": tmp_path / str(points)}
        with av.open(render(chapters=tmp_path / "mine.py", **options).video) as video:
            packets = list(video.demux(video=0))
        return [sum(p.size for p in packets if p.is_keyframe == key) for key in (False, True)]

    (moving, resting), (crowd_moving, crowd_resting) = filmed(COUNTLESS), filmed(COUNTLESS + 1)
    assert crowd_moving < 0.85 * moving and crowd_resting == pytest.approx(resting, rel=0.1)


def test_manim_plays_an_animation_by_the_calls_that_our_renderer_repeats():
    calls = []

    class Noting(manim.Animation):
        def __getattribute__(self, name):
            value = super().__getattribute__(name)
            if (
                inspect.ismethod(value)
                and inspect.currentframe().f_back.f_locals.get("self") is not self
            ):
                calls.append(name)
            return value

    def order(scene):
        animation = Noting(manim.Dot())
        calls.clear()
        scene.play(animation)
        return list(dict.fromkeys(calls))

    settings = {"dry_run": True, "disable_caching": True, "progress_bar": "none", "frame_rate": 2}
    with manim.tempconfig(settings | {"pixel_width": 64, "pixel_height": 36, "verbosity": "ERROR"}):
        stock = order(manim.Scene())
    with staged(planned_chapters(["limits"])[0], VIDEO, Audience()) as chapter:
        assert order(chapter) == stock
    assert {"_setup_scene", "begin", "interpolate", "finish", "clean_up_from_scene"} <= set(stock)


def test_passing_and_dismissed_marks_have_gone_before_the_next_beat_moves(own):
    planned = own(
        """
        from pca_stage.knob import Knob
        self.turned, here = Knob(), np.zeros(2)
        cross, ring, dot = plane.cross(here), plane.rings(here), plane.cloud(here[None])
        self.beat("one", [cross.passing().appear(), ring.appear(), dot.appear()])
        self.beat("two", self.turned.to(1))
        self.dismiss(ring)
        self.beat("three", self.turned.to(2))
        """,
        beats=("one", "two", "three"),
    )
    seen = watch(
        planned, lambda c: (c.turned.value, {m.name for m in visible_marks(c)} - {"mark", "logo"})
    )
    assert seen["one"][-1] == (0, {"cross", "rings", "cloud"})
    assert {frozenset(names) for at, names in seen["two"] if at > 0} == {
        frozenset(["rings", "cloud"])
    }
    assert {frozenset(names) for at, names in seen["three"] if at > 1} == {frozenset(["cloud"])}


def test_a_picture_stands_longer_for_new_writing(own):
    planned = own(
        """
        from pca_stage.panel import Panel
        self.beat("one", plane.cross(np.zeros(2)).appear())
        self.beat("two", Panel(STAGE).formula("C = 1 / (N - 1) sum_i x_i x_i^top").appear())
        """,
        beats=("one", "two"),
    )
    plain, formula = (b.end - b.motion_end for b in play(planned, VIDEO).performance.beats)
    assert plain == 15 < formula
