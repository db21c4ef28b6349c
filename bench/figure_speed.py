"""The figures at 2,000 points: the bytes that they add, and the work of a frame of a drag."""

import math
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import Row, timed
from playwright.sync_api import Page, sync_playwright

from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.pages.figures import SHARED_SCRIPTS
from pca_explainer.publish.pages.write import WEB, write_pages

POINTS = 2000
MOST_KB = 300
FRAME_MS = 1000 / 60
MOVES, WARM_UP = 120, 20


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = _rendered(Path(temporary))
        with sync_playwright() as playwright:
            program = shutil.which("chromium") or shutil.which("chromium-browser")
            browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto((folder / "index.html").as_uri())
            page.click("#figure-points [name=amount]")
            drags = [_drag(page, figure) for figure in ("points", "view", "line")]
        return [*drags, *_sizes(folder)]


def _rendered(within: Path) -> Path:
    random, table = np.random.default_rng(0), within / "table.csv"
    values = random.normal(size=(POINTS, 3)) @ random.normal(size=(3, 8))
    values += random.normal(size=values.shape)
    np.savetxt(table, values, "%.6f", ",", header=",".join("abcdefgh"), comments="")
    command = "render rotation projection compression -q draft --fps 5 --voice none --no-cache"
    program = Path(sys.executable).with_name("pca-explainer")
    timed([program, *command.split(), "--data", table, "-o", within / "lesson"])
    return within / "lesson"


def _drag(page: Page, figure: str) -> Row:
    """In CPU time of the page's thread. With no GPU, that includes painting the canvas."""
    meter = page.context.new_cdp_session(page)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})
    plot = page.locator(f"#figure-{figure} .plot")
    plot.hover()
    box = plot.bounding_box()
    assert box
    page.mouse.down()
    readings = []
    for moves in (WARM_UP, MOVES):
        for move in range(moves):
            x, y = 0.5 + 0.2 * math.cos(move / 8), 0.5 + 0.3 * math.sin(move / 8)
            page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        metrics = meter.send("Performance.getMetrics")["metrics"]
        readings.append({metric["name"]: metric["value"] for metric in metrics})
    page.mouse.up()
    whole, script = (
        1000 * (readings[1][name] - readings[0][name]) / MOVES
        for name in ("TaskDuration", "ScriptDuration")
    )
    detail = f"{whole:.1f} ms, of which {script:.1f} in the script"
    return Row(
        f"a drag of {figure} / a 60th of a second",
        whole / FRAME_MS,
        "≤ 1",
        whole <= FRAME_MS,
        detail,
    )


def _sizes(folder: Path) -> list[Row]:
    pages = [folder / "index.html", folder / "slides.html"]
    with_figures = [page.stat().st_size for page in pages]
    manifest = Manifest.load(folder)
    for chapter in manifest.chapters:
        chapter.cloud = chapter.view = chapter.map = chapter.keep = None
    write_pages(manifest, folder)
    always = sum((WEB / name).stat().st_size for name in (*SHARED_SCRIPTS, "figures.css"))
    added = [
        (size - page.stat().st_size + always) / 1000
        for page, size in zip(pages, with_figures, strict=True)
    ]
    return [
        Row(
            f"five figures in {page.name} / {MOST_KB} kB",
            kb / MOST_KB,
            "< 1",
            kb < MOST_KB,
            f"{kb:.0f} kB",
        )
        for page, kb in zip(pages, added, strict=True)
    ]
