"""The Story screen: the beats, and each one's picture, video and sound."""

import threading

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pca_explainer.lesson.chapters import PlannedChapter
from pca_explainer.studio.pictures import pictures
from pca_explainer.studio.routes.replies import FOR_GOOD, as_json
from pca_explainer.studio.routes.requests import desk_of, previews_of
from pca_explainer.studio.story import story


def chapter_pictures(request: Request) -> Response:
    desk, previews, only = desk_of(request), previews_of(request), request.query_params.get("beat")
    found = pictures(desk, previews, _chapter(request), [only] if only else [])
    if not only:  # the screen is now complete, so there is time to spare
        ready = previews.get_ready_to_play
        threading.Thread(target=ready, args=[desk.lesson()], daemon=True).start()
    return as_json(found)


def picture(request: Request) -> Response:
    if still := previews_of(request).stills.get(request.path_params["key"]):
        return Response(still.jpeg, 200, FOR_GOOD, "image/jpeg")
    raise HTTPException(404)


def video(request: Request) -> Response:
    beat = request.path_params["beat"]
    content = previews_of(request).video(desk_of(request), _chapter(request), beat)
    return Response(content, media_type="video/mp4")


def recording(request: Request) -> Response:
    if path := _chapter(request).script.beats[request.path_params["beat"]].audio:
        return Response(previews_of(request).recording(path), media_type="audio/wav")
    raise HTTPException(404)


def sample(request: Request) -> Response:
    return Response(previews_of(request).sample(desk_of(request).lesson()), media_type="audio/wav")


def _chapter(request: Request) -> PlannedChapter:
    """The one in the address, which must have the beat that is named there too, if any is."""
    desk, asked = desk_of(request), request.path_params
    for planned in desk.plan().chapters:
        if planned.id == asked["chapter"] and asked.get("beat") in (
            None,
            *desk.facts(planned).outline,
        ):
            return planned
    raise HTTPException(404)


ROUTES = [
    Route("/story", lambda request: as_json(story(desk_of(request)))),
    Route("/story/{chapter}", chapter_pictures),
    Route("/story/{chapter}/{beat}.mp4", video),
    Route("/story/{chapter}/{beat}.wav", recording),
    Route("/pictures/{key}.jpg", picture),
    Route("/voice.wav", sample),
]
