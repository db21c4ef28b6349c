"""The speed baseline: 30 s of rotate-and-drop written the ordinary way, a Dot and a Line per point.

defaults:    manim render -qh yardstick.py Yardstick
best flags:  add --disable_caching --max-inflight-encoders 4 --encoder-option preset=veryfast
POINTS=2000 in the environment sets the size of the cloud. Half of the clip moves, half holds.
"""

import os

import manim as m
import numpy as np


class Yardstick(m.Scene):
    def construct(self) -> None:
        count = int(os.environ.get("POINTS", 150))
        tilt = np.radians(33)
        turn = np.array([[np.cos(tilt), -np.sin(tilt)], [np.sin(tilt), np.cos(tilt)]])
        cloud = np.random.default_rng(0).normal(size=(count, 2)) * [1.7, 0.477] @ turn.T
        cloud -= cloud.mean(axis=0)
        variances, vectors = np.linalg.eigh(np.cov(cloud.T))
        x, y = vectors[:, 1] * np.sign(vectors[0, 1])

        title = m.Text("Which direction holds most of the cloud's spread?", font_size=32)
        dots = m.VGroup(*[m.Dot([*point, 0], radius=0.05, color=m.BLUE) for point in cloud])
        self.add(m.NumberPlane(background_line_style={"stroke_opacity": 0.25}))
        self.play(m.FadeIn(title.to_edge(m.UP)), m.FadeIn(dots), run_time=2)
        self.wait(3)

        pc1 = m.Arrow(m.ORIGIN, [3 * x, 3 * y, 0], buff=0, color=m.YELLOW)
        pc2 = m.Arrow(m.ORIGIN, [-y, x, 0], buff=0, color=m.RED)
        self.play(m.GrowArrow(pc1), m.GrowArrow(pc2), run_time=2)
        self.wait(3)

        everything = m.VGroup(dots, pc1, pc2)
        self.play(m.Rotate(everything, -np.arctan2(y, x), about_point=m.ORIGIN), run_time=4)
        self.wait(3)

        tops = [dot.get_center() for dot in dots]
        stubs = m.VGroup(*[m.Line(t, [t[0], 0, 0], color=m.GRAY, stroke_width=1.5) for t in tops])
        self.play(m.Create(stubs, lag_ratio=0), run_time=2)
        self.wait(2)

        self.play(*[dot.animate.move_to([t[0], 0, 0]) for dot, t in zip(dots, tops)], run_time=4)
        note = m.Text(
            f"PC1 holds {variances[1] / variances.sum():.1%} of the variance", font_size=32
        )
        self.play(m.FadeIn(note.to_edge(m.DOWN)), run_time=1)
        self.wait(4)
