"""The Table screen. Each imports what it needs when called, so that the studio starts at once."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pca_explainer.studio.routes.replies import as_json
from pca_explainer.studio.routes.requests import desk_of


def summary(request: Request) -> Response:
    from pca_explainer.studio.table.summary import summary

    return as_json(summary(desk_of(request).lesson()))


def cells(request: Request) -> Response:
    from pca_explainer.studio.table.examined import examined
    from pca_explainer.studio.table.grid import grid

    asked = request.path_params
    return as_json(grid(examined(desk_of(request).lesson().data), asked["row"], asked["column"]))


def edits(request: Request) -> Response:
    """Those that would give a column a role, or take a row in or out."""
    from pca_explainer.studio.table.edits import giving_role, using_row
    from pca_explainer.studio.table.examined import examined
    from pca_explainer.tables.infer.view import Kind

    view, asked = examined(desk_of(request).lesson().data).view, request.path_params
    if view and "place" in asked:
        return as_json(using_row(view, asked["place"], asked["use"] == "in"))
    if view and asked["column"] in view.roles and asked["role"] in [*Kind]:
        return as_json(giving_role(view, asked["column"], Kind(asked["role"])))
    raise HTTPException(404)


ROUTES = [
    Route("/table", summary),
    Route("/table/cells/{row:int}/{column:int}", cells),
    Route("/table/column/{column:int}/{role}", edits),
    Route("/table/row/{place:int}/{use}", edits),
]
