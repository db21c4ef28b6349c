"""The base of every chapter: a Manim Scene that is played beat by beat."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Self

from manim import Animation, Mobject, Scene, tempconfig

from pca_math.dataset import Array, Dataset
from pca_stage.film.camera import StageCamera
from pca_stage.film.performance import Audience, Performance
from pca_stage.film.renderer import StageRenderer, needs_every_frame
from pca_stage.knob import OUTSIDE, Move, Step, leaves
from pca_stage.mark import Mark, Marks, hide, marks_in
from pca_stage.script.facts import Facts
from pca_stage.script.language import use_language
from pca_stage.script.setting import Setting
from pca_stage.script.theme import Palette
from pca_stage.script.words import Script, fill
from pca_stage.text.typeset import use_font
from pca_stage.titles import Titles, fits_in_footnote


class Chapter(Scene):
    """Under `manim render` it takes the default setting and Manim's own renderer."""

    facts: Facts
    """A chapter names its own class of facts by annotating this."""
    poster: str | None = None
    """The beat, or claim, whose finished picture stands for the chapter; None means the last."""

    def __init__(
        self,
        setting: Setting | None = None,
        facts: Facts | None = None,
        audience: Audience | None = None,
        **options: Any,
    ) -> None:
        self.setting = setting or Setting(Script.of_scene(Path(inspect.getfile(type(self)))))
        audience = audience or Audience()
        camera: Any = partial(StageCamera, Palette(self.setting.colours), audience.lens)
        self.stage = StageRenderer(camera) if setting else None
        super().__init__(**{"renderer": self.stage, "camera_class": camera, **options})
        self.script = self.setting.script
        self.facts = facts or _facts_class(type(self))(self.setting)
        use_language(self.setting.language)
        use_font(self.setting.font)
        self.titles = Titles(fill(self.script.title, {}), self.setting.credit, self.setting.logo)
        self._leaving: list[Animation] = []
        self.performance = Performance(self, self.facts, self.titles, audience)

    def beat(self, name: str, *steps: Step) -> None:
        """Play one beat: its headline, its words and its motion.

        `name` is a beat's id, or a claim, whose true wording is played. Each step starts at its
        cue in the words, or when the step before it ends.
        """
        leaving, self._leaving = self._leaving, []
        self.performance.beat(self.facts.wording(name), steps, leaving)
        self.dismiss(mark for mark in self.mobjects if isinstance(mark, Mark) and mark.passes)

    def dismiss(self, *things: Marks) -> None:
        """These marks and regions go as the next beat opens, before its steps."""
        self._leaving += hide(mark for mark in marks_in(things) if mark.opacity.value)

    def tell(self, **values: str) -> None:
        """Give the script's placeholders their values, in a chapter with no facts of its own."""
        self.facts.tell(**values)

    def label(self, name: str, **values: str) -> str:
        return self.facts.label(name, **values)

    def table(self, built_in: Callable[[], Dataset]) -> Dataset:
        return self.facts.table(built_in)

    def describe(
        self, data: Dataset, points: Array | None, *more: str, raw: bool = False
    ) -> list[Animation]:
        """Change the footnote to one about this data, whose title and steps give way to `more`."""
        parts = self.facts.footnote(data, points, *more, raw=raw)
        if any(more) and not fits_in_footnote(*parts):
            parts = parts[1 + len(data.steps) :]
        return self.titles.footnote(*parts)

    def render(self, preview: bool = False) -> bool:
        # Manim's cache hashes mobjects' points, and marks have none.
        with tempconfig({"disable_caching": True}):
            return super().render(preview)

    def tear_down(self) -> None:
        self.performance.close()

    def add(self, *mobjects: Any) -> Self:
        for mobject in mobjects:
            if isinstance(mobject, Mark):
                mobject.show_at_once()
        return super().add(*mobjects)

    def compile_animations(self, *animations: Any, **options: Any) -> list[Animation]:
        compiled = super().compile_animations(*animations, **options)
        for animation in leaves(compiled):
            for mobject in [] if isinstance(animation, Move) else animation.mobject.get_family():
                if isinstance(mobject, Mark):
                    mobject.refuse()
        return compiled

    def compile_animation_data(self, *animations: Any, **options: Any) -> Any:
        compiled = super().compile_animation_data(*animations, **options)
        self._plain_manim_moves = needs_every_frame(self)
        return compiled

    def update_to_time(self, t: float) -> None:
        super().update_to_time(t)
        OUTSIDE.value += self._plain_manim_moves

    def get_moving_mobjects(self, *animations: Animation) -> list[Mobject]:
        """Any mark may depend on any knob."""
        return list(self.mobjects)


def _facts_class(chapter: type[Chapter]) -> type[Facts]:
    annotations = (inspect.get_annotations(kind, eval_str=True) for kind in chapter.__mro__)
    return next(own["facts"] for own in annotations if "facts" in own)
