"""Inside a worker: plays a chapter with Manim, to film or to stills."""

import inspect
import io
import runpy
import sys
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from tempfile import TemporaryDirectory

from manim import tempconfig
from PIL import Image

from pca_explainer.job import take
from pca_explainer.job.cache import Cache
from pca_explainer.job.narration import Narration
from pca_explainer.plan import Part
from pca_math.errors import InputError
from pca_stage.chapter import Chapter
from pca_stage.encoder import Encoder
from pca_stage.record import Beat
from pca_stage.renderer import Film
from pca_stage.script import Script
from pca_stage.setting import Narrator, VideoFormat
from pca_stage.tile import Tile, draw_tile
from pca_stage.typeset import typesetter

Report = Callable[[float], None]
# Whatever a manim.cfg in the user's folder says, Manim itself writes and opens nothing.
OWN_OUTPUT = {"dry_run": True, "verbosity": "ERROR", "renderer": "cairo", "preview": False}
HUGE_TABLE = 1_000_000
TILE = VideoFormat(640, 360, 30)


def play(
    part: Part,
    video: VideoFormat,
    on_beat: Callable[[Chapter, Beat], None],
    narrator: Narrator | None = None,
    film: Film | None = None,
) -> Chapter:
    size = {"pixel_width": video.width, "pixel_height": video.height, "frame_rate": video.fps}
    with TemporaryDirectory() as media, tempconfig(size | OWN_OUTPUT | {"media_dir": media}):
        kind = _chapter_class(part)
        values = _values_ahead(kind, part)
        chapter = kind(part.setting, narrator, film, on_beat)
        chapter.tell(**values)
        chapter.render()
        if not chapter.record.beats:
            raise InputError(f"{part.source} plays no beat. Call self.beat(...) in construct().")
        chapter.fade_out()
    return chapter


def speak(order: take.Order, report: Report) -> None:
    """Put a chapter's sentences in the cache, so that the process that films it needs no voice.

    With a huge table, a second run through the chapter would cost more than that saves.
    """
    part, data = order.part, order.part.setting.data
    if data is None or data.values.size < HUGE_TABLE:
        narration = Narration(order.voice, Cache(order.cache_folder))
        play(part, TILE, lambda chapter, beat: report(_fraction_done(part, beat)), narration)


def _fraction_done(part: Part, beat: Beat) -> float:
    return (list(part.script.beats).index(beat.id) + 1) / len(part.script.beats)


def film(order: take.Order, report: Report) -> None:
    part, store = order.part, Cache(order.cache_folder)
    narration = Narration(order.voice, store)
    stills: list[Image.Image] = []

    def on_beat(chapter: Chapter, beat: Beat) -> None:
        if chapter.stage and (not stills or chapter.poster in (None, beat.id)):
            stills[:] = [chapter.stage.camera.get_image().convert("RGB")]
        report(0.95 * _fraction_done(part, beat))

    encoder = Encoder(order.folder / take.VIDEO, order.video)
    chapter = play(part, order.video, on_beat, narration, encoder)
    frames = encoder.close()

    poster = io.BytesIO()
    stills[0].save(poster, "PNG", compress_level=3)
    facts = take.Facts(
        record=chapter.record,
        frames=frames,
        system_fonts=take.system_fonts() if typesetter().used_system_fonts else None,
        undrawable=sorted(typesetter().undrawable),
    )
    files = {
        take.AUDIO: narration.track(chapter.record, part.script, order.video.fps, frames),
        take.POSTER: poster.getvalue(),
        take.FACTS: facts.model_dump_json().encode(),
    }
    for name, content in files.items():
        (order.folder / name).write_bytes(content)
    if order.key:
        store.put(order.key, files | {take.VIDEO: (order.folder / take.VIDEO).read_bytes()})
    report(1)


def sketch(part: Part, report: Report) -> list[Tile]:
    tiles: list[Tile] = []
    play(part, TILE, lambda chapter, beat: tiles.append(draw_tile(chapter, beat)))
    report(1)
    return tiles


def _values_ahead(kind: type[Chapter], part: Part) -> dict[str, str]:
    """A teacher's words may use a value before the chapter computes it; a rehearsal finds it."""
    original = Script.load(part.source.with_suffix(".toml"))
    if not part.script.needs_more_values_than(original):
        return {}
    rehearsal = kind(replace(part.setting, script=original))
    rehearsal.render()
    return rehearsal.values


def _chapter_class(part: Part) -> type[Chapter]:
    if part.built_in:
        module = f"pca_scenes.{part.id}"
        names = vars(import_module(module))
    else:
        module = f"chapter_{part.id}"
        sys.path.append(str(part.source.parent))  # for helpers beside it
        names = runpy.run_path(str(part.source), run_name=module)
    classes = (value for value in names.values() if inspect.isclass(value))
    found = [cls for cls in classes if issubclass(cls, Chapter) and cls.__module__ == module]
    if len(found) != 1:
        raise InputError(f"{part.source} must define one subclass of Chapter, not {len(found)}.")
    return found[0]
