"""The studio's addresses, put together."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import Mount, Route

from pca_explainer.publish.pages.words import PAGES
from pca_explainer.studio.previews import Previews
from pca_explainer.studio.publishing import Publisher
from pca_explainer.studio.routes import lesson, publish, start, story, table
from pca_explainer.studio.routes.replies import REFUSALS, as_file
from pca_explainer.studio.shelf import Shelf

FONTS = PAGES.with_name("web").glob("*.woff")
WEB = {path.name: path for path in (*Path(__file__).with_name("web").iterdir(), *FONTS)}


def application(shelf: Shelf, previews: Previews, publisher: Publisher) -> Starlette:
    of_a_lesson = [*lesson.ROUTES, *table.ROUTES, *story.ROUTES, *publish.ROUTES]
    routes = [
        Route("/", lambda request: as_file(WEB["index.html"])),
        Route("/web/{name}", lambda request: as_file(WEB.get(request.path_params["name"]))),
        *start.ROUTES,
        Mount("/lessons/{lesson}", routes=of_a_lesson),
    ]
    app = Starlette(routes=routes, exception_handlers=REFUSALS)
    app.state.shelf, app.state.previews, app.state.publisher = shelf, previews, publisher
    return app
