"""The lesson's file: its keys as they stand, and changes to them."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pca_explainer.lesson.file import content_of
from pca_explainer.lesson.pictures import LARGEST_FILE
from pca_explainer.studio.desk import version_of
from pca_explainer.studio.routes.replies import as_json, problem
from pca_explainer.studio.routes.requests import changes_in, desk_of
from pca_explainer.studio.saving import Change, check_recording, save
from pca_explainer.studio.uploads import received
from pca_explainer.tables.limits import MAX_TEXT_BYTES
from pca_math.errors import InputError


def saved(request: Request) -> Response:
    desk = desk_of(request)
    told: dict[str, Any] = {"file": desk.path.name, "path": str(desk.path), "content": {}}
    try:
        told["content"] = content_of(text := desk.text(), desk.path)
        return as_json(told | {"version": version_of(desk.lesson(text))})
    except InputError as error:
        return as_json(told | {"version": str(error), "problem": problem(error)})


async def save_changes(request: Request) -> Response:
    await run_in_threadpool(save, desk_of(request), await changes_in(request))
    return await run_in_threadpool(saved, request)


async def save_file(request: Request) -> Response:
    desk = desk_of(request)
    change = Change.model_validate_json(request.query_params.get("change", ""))
    limit = MAX_TEXT_BYTES if change.place[0] == "data" else LARGEST_FILE
    async with received(request, desk.files, limit) as file:
        change.value = desk.name_for(file)
        if change.place[-1] != "audio":
            await run_in_threadpool(save, desk, [change])
            return await run_in_threadpool(saved, request)
        await run_in_threadpool(check_recording, file)
    # A good take stays in the folder, even if the lesson cannot take it just now.
    await run_in_threadpool(save, desk, [change])
    return await run_in_threadpool(saved, request)


ROUTES = [
    Route("/", saved),
    Route("/changes", save_changes, methods=["POST"]),
    Route("/files", save_file, methods=["POST"]),
]
