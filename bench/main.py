"""Every speed target, as a ratio of whole processes timed side by side in this run.

./run bench [twin|lesson|chapters|crowd|startup|inspect|extras ...]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import inspect_speed
import numpy as np
from measure import Row, Run, timed

from pca_scenes import catalogue

HERE = Path(__file__).parent
BEST_FLAGS = ("--disable_caching", "--max-inflight-encoders=4", "--encoder-option=preset=veryfast")
SILENT = ("--voice", "none")


def at_least(work: str, target: float, slow: Run, quick: Run) -> Row:
    ratio = slow.seconds / quick.seconds
    detail = f"{quick.seconds:.1f} s against {slow.seconds:.1f} s"
    return Row(work, ratio, f"≥ {target:g}", ratio >= target, detail)


def at_most(work: str, target: float | None, ours: float, base: float, unit: str = "s") -> Row:
    detail = f"{ours:.2f} {unit} against {base:.2f} {unit}"
    met = target is None or ours <= target * base
    return Row(work, ours / base, f"≤ {target:.3g}" if target else "none", met, detail)


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.out = scratch, scratch / "out"

    def run(self, *arguments: str | Path, points: int = 150, status: int = 0) -> Run:
        env = os.environ | {
            "PCA_EXPLAINER_CACHE": str(self.scratch / "cache"),
            "POINTS": str(points),
        }
        return timed([sys.executable, *arguments], cwd=self.scratch, env=env, status=status)

    def ours(self, *arguments: str | Path, **options: int) -> Run:
        return self.run("-m", "pca_explainer", *arguments, **options)

    def cold(self, *arguments: str | Path, **options: int) -> Run:
        for folder in (self.scratch / "cache" / "entries", self.out):
            shutil.rmtree(folder, ignore_errors=True)
        return self.ours("render", *arguments, "-o", self.out, **options)

    def stock(self, *flags: str, points: int = 150) -> Run:
        shutil.rmtree(self.scratch / "media", ignore_errors=True)
        scene = (HERE / "yardstick.py", "Yardstick")
        return self.run("-m", "manim", "render", "-qh", *flags, *scene, points=points)

    def floor(self, name: str = "lesson.mp4") -> float:
        return self.run(HERE / "floor.py", self.out / name).seconds

    def twin(self) -> Iterator[Row]:
        twin = (HERE / "twin.py", "--lesson", HERE / "twin_lesson.toml")
        # In turns, so that a busy spell falls on all alike; the median of three counts.
        rounds = [(self.stock(*BEST_FLAGS), self.stock(), self.cold(*twin)) for _ in range(3)]
        best, default, ours = (sorted(runs)[1] for runs in zip(*rounds, strict=True))
        yield at_least("twin, 150 points: Manim's defaults", 5, default, ours)
        yield at_least("  the goal", 10, default, ours)
        yield at_least("twin, 150 points: Manim's best flags", 3, best, ours)
        yield from self.quality(points=150)
        slow, quick = self.stock(*BEST_FLAGS, points=2000), self.cold(*twin, points=2000)
        yield at_least("twin, 2,000 points: Manim's best flags", 12, slow, quick)
        self.stock("--disable_caching", points=2000)  # the default encoder's output
        yield from self.quality(points=2000)

    def quality(self, points: int) -> Iterator[Row]:
        """Of the last twin against the last stock render."""
        videos = {
            "stock": next(self.scratch.rglob("Yardstick.mp4")),
            "twin": self.out / "lesson.mp4",
        }
        sizes = [video.stat().st_size / 1e6 for video in videos.values()]
        yield at_most("  file size: Manim's default output", 1.5, sizes[1], sizes[0], "MB")
        env = os.environ | {"POINTS": str(points)}
        theirs, mine = (
            subprocess.check_output([sys.executable, HERE / "fidelity.py", *pair], env=env).split()[
                -2:
            ]
            for pair in videos.items()
        )
        for kind, their, my in zip(
            ("RGB", "luma"), map(float, theirs), map(float, mine), strict=True
        ):
            detail = f"{my:.1f} dB against {their:.1f} dB"
            yield Row(
                f"  PSNR of {kind}, difference in dB", my - their, "≥ -1", my - their >= -1, detail
            )

    def lesson(self) -> Iterator[Row]:
        core = self.cold(*SILENT)
        again = self.ours("render", *SILENT, "-o", self.out)
        yield at_most("core lesson: re-encoding it", 1.5, core.seconds, self.floor())
        yield at_most("the same again: cold", 0.05, again.seconds, core.seconds)
        edit = self.scratch / "edit.toml"
        edit.write_text('words.maths.beats.mean.say = "First we find the mean."')
        edited = self.ours("render", *SILENT, "--lesson", edit, "-o", self.out)
        yield at_most(
            "one sentence of the longest chapter edited: cold", 0.3, edited.seconds, core.seconds
        )
        yield at_most("storyboard: cold", 0.25, self.ours("storyboard").seconds, core.seconds)
        for kind, target in (("pptx", 1), ("gif", None), ("notebook", None)):
            export = self.ours("export", kind, self.out)
            yield at_most(f"export {kind}: cold", target, export.seconds, core.seconds)

        everything = self.cold("--all", *SILENT)

        self.ours(
            "render", "limits", "-q", "draft", "--fps", "5", "-o", self.out
        )  # fetch the voice
        narrated, all_narrated = self.cold(), self.cold("--all")
        yield at_most("core lesson, narrated: silent", None, narrated.seconds, core.seconds)
        for name, run in (("core, silent", core), ("core, narrated", narrated)):
            yield at_most(f"peak memory, {name}: 1.5 GB", 1, run.peak_mb / 1000, 1.5, "GB")
        for kind, whole, part in (
            ("silent", everything, core),
            ("narrated", all_narrated, narrated),
        ):
            yield at_most(f"peak memory, --all, {kind}: core", 1, whole.peak_mb, part.peak_mb, "MB")

    def chapters(self) -> Iterator[Row]:
        for chapter in catalogue.ALL:
            alone = self.cold(chapter, *SILENT)
            yield at_most(f"{chapter} alone: re-encoding it", 2.5, alone.seconds, self.floor())

    def crowd(self) -> Iterator[Row]:
        random, times = np.random.default_rng(1), []
        for rows in (100_000, 150):
            groups = random.integers(3, size=(rows, 1))
            values = random.normal(size=(rows, 2)) @ random.normal(size=(2, 5))
            table = np.hstack([values + random.normal(size=(rows, 5)) + 2 * groups, groups])
            path, formats = self.scratch / "table.csv", ["%.3f"] * 5 + ["%d"]
            np.savetxt(path, table, formats, ",", header="a,b,c,d,e,class", comments="")
            times.append(self.cold("projection", "--data", path, *SILENT).seconds)
        yield at_most("projection, 100,000 rows: 150 rows", 3, times[0], times[1])

    def startup(self) -> Iterator[Row]:
        def quickest(run: Callable[..., Run], *arguments: str, **options: int) -> float:
            return min(run(*arguments, **options).seconds for _ in range(7))

        manim = quickest(self.run, "-c", "import manim")
        for command, status in (("--help", 0), ("list", 0), ("render --them dark", 2)):
            seconds = quickest(self.ours, *command.split(), status=status)
            yield at_most(f"{command}: import manim", 1 / 3, seconds, manim)

    def inspect(self) -> Iterator[Row]:
        yield from inspect_speed.measure()

    def extras(self) -> Iterator[Row]:
        for quality in ("draft", "4k"):
            run = self.cold("rotation", "-q", quality, *SILENT)
            yield at_most(f"rotation at {quality}: re-encoding it", None, run.seconds, self.floor())


def main() -> None:
    parts = ("twin", "lesson", "chapters", "crowd", "startup", "inspect", "extras")
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(parts)}.")
    print("| work: compared with | ratio | target | met | measured |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for part in sys.argv[1:] or parts:
            for work, ratio, target, met, detail in getattr(bench, part)():
                verdict = "" if target == "none" else "yes" if met else "**no**"
                print(f"| {work} | {ratio:.2f} | {target} | {verdict} | {detail} |", flush=True)


if __name__ == "__main__":
    main()
