"""Starts a studio, and does in its page what a teacher does.

PYTEST_DONT_REWRITE: tests import this module before pytest loads it as a plugin.
"""

import os
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="alert(1)">'


class Studio:
    def __init__(self, folder, *arguments, env=None):
        self.folder = folder
        command = [sys.executable, "-P", "-m", "pca_explainer", "studio", *map(str, arguments)]
        self.process = subprocess.Popen(
            command, cwd=folder, env=os.environ | (env or {}), stdout=subprocess.PIPE, text=True
        )
        self.address = self.process.stdout.readline().strip()
        self.port = int(self.address.split("/")[2].partition(":")[2])

    def kill(self):
        with self.process:
            self.process.kill()


@contextmanager
def running(folder, *arguments, **options):
    studio = Studio(folder, *arguments, **options)
    try:
        yield studio
    finally:
        with studio.process:
            studio.process.terminate()


def marks():
    """A class list with a total, a row with a gap, and markup among its words."""
    random = np.random.default_rng(3)
    values = (50 + 9 * random.normal(size=(30, 1)) + 6 * random.normal(size=(30, 4))).round()
    values = values.astype(int)
    lines = [f"pupil,house,maths,art,music,{MARKUP.replace(chr(34), '')},total"]
    for number, row in enumerate(values):
        cells = [f"Pupil {chr(65 + number % 26)}{number}", ["Oak", "Elm"][number % 2]]
        lines.append(",".join(map(str, [*cells, *row, row.sum()])))
    lines.append("Absent,Oak,41,,,,")
    return "\n".join(lines) + "\n", values


def content(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def words(page, name="Words"):
    return page.get_by_role("textbox", name=name, exact=True)


def step(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def drop(page, name, text):
    files = page.evaluate_handle(
        """([name, text]) => {
            const files = new DataTransfer();
            files.items.add(new File([text], name));
            return files;
        }""",
        [name, text],
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": files})


def append(field, text):
    field.focus()
    field.page.keyboard.press("Control+End")
    field.page.keyboard.insert_text(text)


def saved(page):
    expect(page.locator("#saved")).to_contain_text("Saved in")


def drawn(page):
    saved(page)
    expect(page.locator('.stage[aria-busy="false"] > img')).to_be_visible()


def record(page):
    """Chromium's stand-in for a microphone beeps twice a second."""
    take = page.locator("button.record")
    take.click()
    expect(page.locator("#elapsed")).to_have_text("0:01")
    take.click()
