"""Every speed target, as a ratio of whole processes timed side by side in this run.

./run bench [PART...]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

import clip_speed
import figure_speed
import inspect_speed
import numpy as np
import pandas as pd
import reader_speed
import studio_speed
from measure import Row, Run, timed

from pca_explainer import cache
from pca_explainer.publish.exports.kinds import KINDS
from pca_explainer.publish.manifest import Manifest
from pca_scenes import catalogue

PARTS = (
    *("twin", "lesson", "clips", "small", "studio", "chain", "kokoro", "tables", "chapters"),
    *("figures", "readers", "inspect", "startup", "extras"),
)
HERE = Path(__file__).parent
BEST_FLAGS = ("--disable_caching", "--max-inflight-encoders=4", "--encoder-option=preset=veryfast")
SILENT = ("--voice", "none")
TWIN = (HERE / "twin.py", "--lesson", HERE / "twin_lesson.toml")
ON_ANY_TABLE = ("intro", "rotation", "projection", "components", "findings")
EDITS = {
    "the same again": (0.05, ""),
    "one sentence edited": (0.07, 'words.maths.beats.mean.say = "First we find the mean."'),
    "a beat skipped": (0.1, "words.idea.beats.sweep.skip = true"),
    "a slide added": (
        0.1,
        '[[slides]]\nafter = "rotation.turn"\ntext = "Try it."\nsay = "Now you."',
    ),
}
STUDIO = {
    "first screen": 0.02,
    "map after a change of role, 10,000 × 50": 0.01,
    "an edited beat's picture": 0.01,
    "an edited beat's video": 0.03,
    "  the slowest beat tried, picture": None,
    "  the slowest beat tried, video": None,
    "150 × 20, first map": None,
    "1,000,000 × 20, first map": None,
    "  map after a change of role": None,
    "  the page's longest freeze": None,
}


def at_least(work: str, target: float, slow: Run, quick: Run) -> Row:
    ratio = slow.seconds / quick.seconds
    detail = f"{quick.seconds:.1f} s against {slow.seconds:.1f} s"
    return Row(work, ratio, f"≥ {target:g}", ratio >= target, detail)


def at_most(work: str, target: float | None, ours: float, base: float, unit: str = "s") -> Row:
    detail = f"{ours:.2f} {unit} against {base:.2f} {unit}"
    met = target is None or ours <= target * base
    return Row(work, ours / base, f"≤ {target:.3g}" if target else "none", met, detail)


def with_points(points: int) -> dict[str, str]:
    return os.environ | {"POINTS": str(points)}


def write_table(path: Path, rows: int, columns: int, random: np.random.Generator) -> Path:
    groups = random.integers(3, size=rows)
    values = random.normal(size=(rows, 3)) @ random.normal(size=(3, columns))
    values += random.normal(size=(rows, columns)) + 2 * groups[:, None]
    table = pd.DataFrame(values.round(3)).add_prefix("m").assign(kind=np.array([*"abc"])[groups])
    table.to_csv(path, index=False)
    return path


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.out = scratch, scratch / "out"
        if (voices := cache.home() / "voices").exists():  # so that none is fetched again
            shutil.copytree(voices, scratch / "cache" / "voices")
        os.environ["PCA_EXPLAINER_CACHE"] = str(scratch / "cache")

    def run(self, *arguments: str | Path, points: int = 150, status: int = 0) -> Run:
        env = with_points(points)
        return timed([sys.executable, *arguments], cwd=self.scratch, env=env, status=status)

    def ours(self, *arguments: str | Path, **options: int) -> Run:
        return self.run("-m", "pca_explainer", *arguments, **options)

    def cold(self, *arguments: str | Path, **options: int) -> Run:
        for folder in (self.scratch / "cache" / "entries", self.out):
            shutil.rmtree(folder, ignore_errors=True)
        return self.ours("render", *arguments, "-o", self.out, **options)

    def fetch_voice(self, *choice: str) -> None:
        self.cold("limits", "-q", "draft", "--fps", "5", *choice)

    @cached_property
    def narrated(self) -> Run:
        """The cold core lesson, which several parts compare with."""
        self.fetch_voice()
        return self.cold()

    def minutes(self) -> float:
        """Of the last render."""
        manifest = Manifest.load(self.out)
        return manifest.frames / manifest.fps / 60

    def stock(self, *flags: str, points: int = 150) -> Run:
        shutil.rmtree(self.scratch / "media", ignore_errors=True)
        scene = (HERE / "yardstick.py", "Yardstick")
        return self.run("-m", "manim", "render", "-qh", *flags, *scene, points=points)

    def printed(self, script: str, *arguments: str | Path, points: int = 150) -> list[float]:
        """The numbers on the last line that one of our scripts prints."""
        command, env = [sys.executable, HERE / script, *arguments], with_points(points)
        output = subprocess.check_output(command, text=True, env=env)
        return [float(number) for number in output.splitlines()[-1].split()]

    def floor(self, name: str = "lesson.mp4") -> float:
        return self.run(HERE / "floor.py", self.out / name).seconds

    def twin(self) -> Iterator[Row]:
        # In turns, so that a busy spell falls on all alike; the median of three counts.
        rounds = [(self.stock(*BEST_FLAGS), self.stock(), self.cold(*TWIN)) for _ in range(3)]
        best, default, ours = (sorted(runs)[1] for runs in zip(*rounds, strict=True))
        yield at_least("twin, 150 points: Manim's defaults", 8, default, ours)
        yield at_least("  the goal", 10, default, ours)
        yield at_least("twin, 150 points: Manim's best flags", 3, best, ours)
        yield from self.quality(150)
        slow, quick = self.stock(*BEST_FLAGS, points=2000), self.cold(*TWIN, points=2000)
        yield at_least("twin, 2,000 points: Manim's best flags", 18, slow, quick)
        yield from self.quality(2000)

    def quality(self, points: int) -> Iterator[Row]:
        """Of the last twin against the last stock render."""
        stock, twin = next(self.scratch.rglob("Yardstick.mp4")), self.out / "lesson.mp4"
        sizes = [video.stat().st_size / 1e6 for video in (twin, stock)]
        yield at_most("  file size: Manim's", 1.5, sizes[0], sizes[1], "MB")
        theirs, mine = (
            self.printed("fidelity.py", "stock", stock, points=points),
            self.printed("fidelity.py", "twin", twin, points=points),
        )
        for kind, their, my in zip(("RGB", "luma"), theirs, mine, strict=True):
            detail = f"{my:.1f} dB against {their:.1f} dB"
            yield Row(
                f"  PSNR of {kind}, difference in dB", my - their, "≥ -1", my - their >= -1, detail
            )
        unlike, inked = self.printed("likeness.py", stock, twin)
        yield at_most("  pixels unlike the yardstick's, at worst: inked", 0.2, unlike, inked, "%")

    def lesson(self) -> Iterator[Row]:
        core = self.cold(*SILENT)
        yield at_most("core lesson, silent: re-encoding it", 0.5, core.seconds, self.floor())
        yield at_most("storyboard: cold", 0.25, self.ours("storyboard").seconds, core.seconds)

        self.fetch_voice()
        narrated = self.narrated = self.cold()  # afresh: the exports and edits need its files
        yield at_most("core lesson, narrated: silent", 1.4, narrated.seconds, core.seconds)
        for kind in KINDS:
            export = self.ours("export", kind, self.out)
            yield at_most(f"export {kind}: cold, narrated", 0.25, export.seconds, narrated.seconds)
        for what, (target, edit) in EDITS.items():
            (self.scratch / "edit.toml").write_text(edit)
            edited = self.ours("render", "--lesson", "edit.toml", "-o", self.out)
            yield at_most(f"{what}: cold, narrated", target, edited.seconds, narrated.seconds)
        for name, run in (("silent", core), ("Piper", narrated)):
            yield at_most(f"peak memory, {name}: 1.5 GB", 1, run.peak_mb / 1000, 1.5, "GB")

    def clips(self) -> Iterator[Row]:
        core, entries = self.narrated, self.scratch / "cache" / "entries"
        self.ours("render", "-o", self.out)  # another part may have changed the folder
        yield from clip_speed.web_rows(self.cold, at_most, self.out / "lesson.mp4", core)
        yield from clip_speed.clip_rows(self.ours, at_most, entries, core)
        seconds = []
        for rows in (150, 1_000_000):
            write_table(self.scratch / "table.csv", rows, 20, np.random.default_rng(1))
            shutil.rmtree(entries, ignore_errors=True)
            still = self.ours("clip", "rotation.drop", "--data", "table.csv", "-o", "still.svg")
            seconds.append(still.seconds)
        yield at_most("a still of 1,000,000 × 20: of 150 × 20", None, *reversed(seconds))

    def small(self) -> Iterator[Row]:
        """What most users wait for."""
        write_table(self.scratch / "table.csv", 150, 8, np.random.default_rng(1))
        self.fetch_voice()
        silent = self.cold("table.csv", *SILENT).seconds
        narrated, length = self.cold("table.csv").seconds, 60 * self.minutes()
        yield at_most("lesson on 150 × 8, narrated: silent", None, narrated, silent)
        yield at_most("  against its own length", None, narrated, length)

    def chain(self) -> Iterator[Row]:
        shutil.rmtree(self.out, ignore_errors=True)
        chain, work = self.printed("chain.py", self.out)
        yield at_most("longest chain that cannot be shared: all the work", 1 / 12, chain, work)

    def kokoro(self) -> Iterator[Row]:
        self.fetch_voice("--voice", "kokoro:af_heart")
        natural, default = self.cold("--voice", "kokoro:af_heart"), self.narrated
        yield at_most("core lesson, Kokoro: Piper", None, natural.seconds, default.seconds)
        yield at_most("peak memory, Kokoro: 2 GB", 1, natural.peak_mb / 1000, 2, "GB")

    def tables(self) -> Iterator[Row]:
        random, runs = np.random.default_rng(1), {}
        for rows, columns in ((150, 20), (1_000_000, 20), (2000, 2000)):
            write_table(self.scratch / "table.csv", rows, columns, random)
            runs[f"{rows:,} × {columns:,}"] = self.cold(
                *ON_ANY_TABLE, "--data", "table.csv", *SILENT
            )
        small = runs.pop("150 × 20")
        for shape, run in runs.items():
            yield at_most(f"lesson on {shape}: 150 × 20", 1.5, run.seconds, small.seconds)
            yield at_most("  peak memory: 1.5 GB", 1, run.peak_mb / 1000, 1.5, "GB")
        factors = {}
        for rows, columns in ((150, 20), (1_000_000, 20), (2000, 200)):
            write_table(self.scratch / "table.csv", rows, columns, random)
            run = self.cold("factors", "table.csv", "--rotate", "varimax", *SILENT)
            factors[f"{rows:,} × {columns:,}"] = run.seconds
        quickest = factors.pop("150 × 20")
        for shape, seconds in factors.items():
            yield at_most(f"factors on {shape}: 150 × 20", None, seconds, quickest)

    def chapters(self) -> Iterator[Row]:
        for chapter in catalogue.ALL:
            alone = self.cold(chapter, *SILENT)
            yield at_most(f"{chapter} alone: re-encoding it", 2.5, alone.seconds, self.floor())

    def studio(self) -> Iterator[Row]:
        cold, random = self.narrated.seconds, np.random.default_rng(1)
        small = write_table(self.scratch / "small.csv", 150, 20, random)
        wide = write_table(self.scratch / "wide.csv", 10_000, 50, random)
        long = write_table(self.scratch / "long.csv", 1_000_000, 20, random)
        shutil.rmtree(self.scratch / "cache" / "entries")
        seconds = studio_speed.measure(self.scratch / "lessons", small, wide, long)
        for what, target in STUDIO.items():
            yield at_most(f"studio, {what}: cold, narrated", target, seconds[what], cold)

    def startup(self) -> Iterator[Row]:
        def quickest(run: Callable[..., Run], *arguments: str, **options: int) -> float:
            return min(run(*arguments, **options).seconds for _ in range(7))

        manim = quickest(self.run, "-c", "import manim")
        for command, status in (("--help", 0), ("list", 0), ("render --them dark", 2)):
            seconds = quickest(self.ours, *command.split(), status=status)
            yield at_most(f"{command}: import manim", 1 / 3, seconds, manim)

    def readers(self) -> Iterator[Row]:
        for rows in (150, 50_000):
            table = write_table(self.scratch / "table.csv", rows, 20, np.random.default_rng(1))
            plain, *others = [table, *reader_speed.in_other_formats(table)]
            seconds = {
                file: min(self.ours("inspect", file).seconds for _ in range(2))
                for file in (plain, *others)
            }
            for file in others:
                work = f"inspect, {rows:,} × 20 as {file.suffix}: as .csv"
                yield at_most(work, None, seconds[file], seconds[plain])

    def figures(self) -> Iterator[Row]:
        yield from figure_speed.measure()

    def inspect(self) -> Iterator[Row]:
        yield from inspect_speed.measure()

    def extras(self) -> Iterator[Row]:
        for quality in ("draft", "4k"):
            run = self.cold("rotation", "-q", quality, *SILENT)
            yield at_most(f"rotation at {quality}: re-encoding it", None, run.seconds, self.floor())


def main() -> None:
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
    print("| work: compared with | ratio | target | met | measured |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for part in sys.argv[1:] or PARTS:
            for work, ratio, target, met, detail in getattr(bench, part)():
                places = 3 if abs(ratio) < 0.1 else 2
                verdict = "" if target == "none" else "yes" if met else "**no**"
                print(
                    f"| {work} | {ratio:.{places}f} | {target} | {verdict} | {detail} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
