"""A Manim renderer that counts in whole frames and hands on only what changed."""

from typing import Any, Protocol

import cairo
import numpy as np
from manim import Animation, Scene, Wait
from manim.renderer.cairo_renderer import CairoRenderer
from manim.utils.rate_functions import ease_in_out_sine
from numpy.typing import NDArray

from pca_stage.film.camera import StageCamera
from pca_stage.knob import Knob, Move, leaves
from pca_stage.layout import Box

Pixels = NDArray[np.uint8]


class Film(Protocol):
    def add(self, pixels: Pixels, changed: list[Box], key: bool) -> None:
        """Take the next frame. `pixels` is a buffer that is valid only during the call."""


class StageRenderer(CairoRenderer):
    """While it has no film, knobs jump to their targets and nothing is drawn until asked for."""

    camera: StageCamera

    def __init__(self, camera_class: Any) -> None:
        super().__init__(camera_class=camera_class)
        self.film: Film | None = None
        self.frames = 0
        self.clock = Knob(0)
        """Seconds since `restart_clock`."""
        self._clock_started = 0
        self._key_next = True
        self._fading: tuple[Pixels, list[float]] | None = None

    def scene_finished(self, scene: Scene) -> None:
        """The film's owner closes it."""

    def key_frame(self) -> None:
        self._key_next = True
        self.camera.forget()

    def restart_clock(self) -> None:
        self._clock_started = self.frames

    def dissolve(self, seconds: float) -> None:
        """Let the picture that was last drawn fade away over the frames to come."""
        count = max(1, round(seconds * self.camera.frame_rate))
        opacities = [1 - ease_in_out_sine(step / count) for step in range(1, count + 1)]
        self._fading = (self.camera.pixels.copy(), opacities) if self.film else None

    @property
    def is_dissolving(self) -> bool:
        return self._fading is not None

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        animations = scene.animations or []
        for animation in animations:
            animation._setup_scene(scene)
            animation.begin()
        count = max(1, round(scene.duration * self.camera.frame_rate))
        frozen = scene.is_current_animation_frozen_frame()
        if self.film or needs_every_frame(scene):
            for frame in range(1, count + 1):
                if not frozen:
                    scene.update_to_time(scene.duration * frame / count)
                self._shoot(scene)
                if scene.stop_condition and scene.stop_condition():
                    break
        else:
            self.frames += count
            scene.update_to_time(scene.duration)
        _finish(scene, animations)
        self.time = self.frames / self.camera.frame_rate
        self.num_plays += 1

    def jump(self, scene: Scene, animations: list[Animation]) -> None:
        """Play to the end with no frame drawn or counted."""
        film, frames, self.film = self.film, self.frames, None
        self.play(scene, *animations)
        self.film, self.frames, self.time = film, frames, frames / self.camera.frame_rate

    def _shoot(self, scene: Scene) -> None:
        if self.film:
            self.clock.value = (self.frames - self._clock_started) / self.camera.frame_rate
            changed, pixels = self.camera.refresh(scene.mobjects), self.camera.pixels
            if self._fading:
                old, opacities = self._fading
                changed = [self.camera.whole]
                pixels = _overlaid(pixels, old, opacities.pop(0), self.camera.lens.transparent)
                self._fading = self._fading if opacities else None
            self.film.add(pixels, changed, self._key_next)
            self._key_next = False
        self.frames += 1


def needs_every_frame(scene: Scene) -> bool:
    """Whether anything but a knob may be changing the picture."""
    plain = any(not isinstance(part, Move | Wait) for part in leaves(scene.animations or []))
    updating = scene.updaters or any(mobject.get_family_updaters() for mobject in scene.mobjects)
    return bool(plain or updating or scene.stop_condition)


def _finish(scene: Scene, animations: list[Animation]) -> None:
    for animation in animations:
        animation.finish()
    # Of several moves of one knob the last to end decides, whether or not frames were drawn.
    for move in sorted(animations, key=lambda animation: animation.run_time):
        if isinstance(move, Move):
            move.knob.value = move.target
    for animation in animations:
        animation.clean_up_from_scene(scene)
    scene.update_mobjects(0)


def _overlaid(pixels: Pixels, other: Pixels, opacity: float, transparent: bool) -> Pixels:
    mixed = pixels.copy()
    height, width, _ = pixels.shape
    below, above = (
        cairo.ImageSurface.create_for_data(array.data, cairo.FORMAT_ARGB32, width, height)
        for array in (mixed, other)
    )
    pen = cairo.Context(below)
    pen.set_source_surface(above)
    pen.set_operator(cairo.OPERATOR_SOURCE if transparent else cairo.OPERATOR_OVER)
    pen.paint_with_alpha(opacity)
    return mixed
