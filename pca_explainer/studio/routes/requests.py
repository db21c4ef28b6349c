"""What a request is about, and what it carries."""

from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.requests import Request

from pca_explainer.lesson.file import LARGEST_FILE
from pca_explainer.studio.desk import Desk
from pca_explainer.studio.previews import Previews
from pca_explainer.studio.saving import Change
from pca_explainer.studio.uploads import pieces

_CHANGES = TypeAdapter(list[Change])


def desk_of(request: Request) -> Desk:
    if desk := request.app.state.shelf.desk(request.path_params["lesson"]):
        return desk
    raise HTTPException(404)


def previews_of(request: Request) -> Previews:
    return request.app.state.previews


async def body_of(request: Request) -> bytes:
    return b"".join([piece async for piece in pieces(request, LARGEST_FILE, "The change")])


async def changes_in(request: Request) -> list[Change]:
    return _CHANGES.validate_json(await body_of(request))
