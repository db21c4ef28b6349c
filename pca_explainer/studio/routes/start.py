"""What the Start screen offers, and beginning a lesson."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pca_explainer.choices import is_lesson
from pca_explainer.lesson.file import LARGEST_FILE, content_of, text_of
from pca_explainer.lesson.rewrite import rewritten
from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.studio.desk import Desk
from pca_explainer.studio.forms import forms
from pca_explainer.studio.routes.replies import as_json
from pca_explainer.studio.routes.requests import changes_in, previews_of
from pca_explainer.studio.shelf import OPENING_LINES, Shelf
from pca_explainer.studio.uploads import received
from pca_explainer.tables.limits import MAX_TEXT_BYTES
from pca_scenes import catalogue
from pca_scenes.courses import COURSES

WHILE_IT_IS_DRAWN = 0.5
"""Seconds for which the first screen has the processor to itself."""


def offer(request: Request) -> Response:
    shelf: Shelf = request.app.state.shelf
    scripts = {name: built_in_script(name) for name in catalogue.ALL}
    chapters = [
        {"id": name, "title": scripts[name].title, "summary": scripts[name].summary}
        | {"seconds": place.seconds, "core": place.core}
        for name, place in catalogue.COURSE.items()
    ]

    def get_ready() -> None:
        previews_of(request).get_ready_to_draw()
        import_module("pca_explainer.studio.table.summary")

    threading.Timer(WHILE_IT_IS_DRAWN, get_ready).start()
    courses = [{"id": name, **course._asdict()} for name, course in COURSES.items()]
    lessons = {"folder": str(shelf.folder), "opening": shelf.opening, "saved": shelf.listing()}
    return as_json(lessons | {"chapters": chapters, "courses": courses, "forms": forms()})


async def begin(request: Request) -> Response:
    """From a table or a lesson file, which comes with its `name`; or else from a few choices."""
    name = request.query_params.get("name", "")
    desk = request.app.state.shelf.new_desk(Path(name).stem or "lesson")
    how = _from_choices if not name else _from_lesson if is_lesson(Path(name)) else _from_table
    try:
        await how(request, desk)
    except _Begun as begun:
        desk = begun.desk
    return as_json({"lesson": desk.id})


class _Begun(Exception):
    """A file that was chosen before leads back to its lesson."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk


@asynccontextmanager
async def _new_file(request: Request, desk: Desk, limit: int) -> AsyncIterator[Path]:
    async with received(request, desk.files, limit) as file:
        if earlier := request.app.state.shelf.begun_from(file):
            raise _Begun(earlier)
        yield file


async def _from_table(request: Request, desk: Desk) -> None:
    async with _new_file(request, desk, MAX_TEXT_BYTES) as file:
        desk.create(rewritten(OPENING_LINES, ("data", "file"), desk.name_for(file)))


async def _from_lesson(request: Request, desk: Desk) -> None:
    async with _new_file(request, desk, LARGEST_FILE) as file:
        text = text_of(file)
        content_of(text, Path(file.name))
        desk.create(text)
    file.unlink()
    with suppress(OSError):
        desk.files.rmdir()


async def _from_choices(request: Request, desk: Desk) -> None:
    text = OPENING_LINES
    for change in await changes_in(request):
        if change.place in (("chapters",), ("course",), ("short",)):
            text = rewritten(text, change.place, change.value)
    desk.lesson(text)
    desk.create(text)


ROUTES = [Route("/start", offer), Route("/lessons", begin, methods=["POST"])]
