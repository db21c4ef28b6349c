"""The Publish screen: starting and stopping the work, and the files that it made."""

import click
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pca_explainer.publish.exports.kinds import KINDS
from pca_explainer.studio.clips import ClipWish
from pca_explainer.studio.outputs import outputs, own_file, rendered_file
from pca_explainer.studio.publishing import Published
from pca_explainer.studio.routes.replies import SELF_CONTAINED, as_file, as_json
from pca_explainer.studio.routes.requests import body_of, desk_of


def progress(request: Request) -> Response:
    return as_json(outputs(desk_of(request), _published(request)))


def act(request: Request) -> Response:
    desk, action = desk_of(request), request.path_params["action"]
    if action == "cancel":
        _published(request).cancel()
    elif action == "folder":
        click.launch(str(desk.output))
    elif action in ("video", *KINDS):
        request.app.state.publisher.begin(desk, action)
    else:
        raise HTTPException(404)
    return progress(request)


async def clip(request: Request) -> Response:
    wish = ClipWish.model_validate_json(await body_of(request))
    request.app.state.publisher.begin(desk_of(request), "clip", wish)
    return await run_in_threadpool(progress, request)


def rendered(request: Request) -> Response:
    return as_file(rendered_file(desk_of(request), request.path_params["name"]), SELF_CONTAINED)


def own(request: Request) -> Response:
    return as_file(own_file(_published(request), request.path_params["name"]), SELF_CONTAINED)


def _published(request: Request) -> Published:
    return request.app.state.publisher.of(desk_of(request))


ROUTES = [
    Route("/outputs", progress),
    Route("/outputs/clip", clip, methods=["POST"]),
    Route("/outputs/{action}", act, methods=["POST"]),
    Route("/rendered/{name:path}", rendered),
    Route("/own/{name}", own),
]
