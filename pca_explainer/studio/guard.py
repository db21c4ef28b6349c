"""Lets in only the browser that was given the studio's address.

The key is the first part of every path. A cookie would be sent to every other port as well.
"""

from secrets import compare_digest, token_urlsafe

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
REFUSAL = "This is not the studio's address. Use the one that it printed when it last started."
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; media-src 'self' blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app, self._key, self._ticket = app, token_urlsafe(24), token_urlsafe(24)
        ending = "" if port == 80 else f":{port}"
        self._hosts = (HOST + ending, "localhost" + ending)
        self.address = f"http://{self._hosts[0]}/{self._key}/"
        self.invitation = f"http://{self._hosts[0]}/{self._ticket}/"
        """Leads to the address once: other users can read a browser's command line."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        await self._app_for(scope)({**scope, "root_path": f"/{self._key}"}, receive, with_headers)

    def _app_for(self, scope: Scope) -> ASGIApp:
        headers, given = Headers(scope=scope), scope["path"][1:].partition("/")[0].encode()
        host = headers.get("host")
        if host in self._hosts and headers.get("origin") in (None, f"http://{host}"):
            if compare_digest(given, self._key.encode()):
                return self._app
            if compare_digest(given, self._ticket.encode()):
                self._ticket = token_urlsafe(24)
                return RedirectResponse(self.address)
        return PlainTextResponse(REFUSAL, 403)
