"""How results, files and mistakes go back to the page."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response

from pca_explainer.lesson.fields import MistakeAt
from pca_explainer.studio.saving import Conflict
from pca_explainer.tables.questions import Questions
from pca_math.errors import InputError

# Not the system's own list, in which Windows may give a script as plain text.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".woff": "font/woff",
    ".webp": "image/webp",
    ".png": "image/png",
    ".gif": "image/gif",
    ".svg": "image/svg+xml",
    ".webm": "video/webm",
    ".mp4": "video/mp4",
    ".vtt": "text/vtt",
}
FOR_GOOD = {"Cache-Control": "private, max-age=86400, immutable"}
SELF_CONTAINED = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' data: blob:; "
    "frame-ancestors 'none'"
}
"""For the rendered pages, which hold their own scripts."""


def as_json(value: Any, status: int = 200) -> Response:
    return Response(to_json(value, inf_nan_mode="null"), status, media_type="application/json")


def as_file(path: Path | None, headers: dict[str, str] | None = None) -> Response:
    if path is None:
        raise HTTPException(404)
    return FileResponse(path, 200, headers, TYPES.get(path.suffix, "application/octet-stream"))


def problem(error: Exception) -> dict[str, Any]:
    told: dict[str, Any] = {"message": str(error), "questions": isinstance(error, Questions)}
    if isinstance(error, MistakeAt):
        told |= {"place": error.place, "message": error.problem[:1].upper() + error.problem[1:]}
    return told


def _refusal(request: Request, error: Exception) -> Response:
    """The page tries again after a 503, which a full disk or a dead worker gives."""
    status = 409 if isinstance(error, Conflict) else 503 if isinstance(error, OSError) else 422
    return as_json(problem(error), status)


REFUSALS = dict.fromkeys((InputError, OSError, ValidationError, ClientDisconnect), _refusal)
