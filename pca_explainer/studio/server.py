"""Starts the studio on this computer alone, and stops it."""

import os
import signal
import socket
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from pca_explainer import console
from pca_explainer.studio.app import application
from pca_explainer.studio.guard import HOST, Guard
from pca_explainer.studio.previews import Previews
from pca_explainer.studio.publishing import Publisher
from pca_explainer.studio.scratch import scratch_folder
from pca_explainer.studio.shelf import Shelf
from pca_math.errors import InputError

USUAL_PORT = 8642
"""Tried first, since a browser keeps by port the changes that a stopped studio did not get."""


def serve(file: Path | None, port: int | None, open_browser: bool) -> None:
    with closing(_listening(port)) as listener:
        shelf = Shelf.opened_on(file)
        with (
            scratch_folder() as scratch,
            closing(Previews(scratch)) as previews,
            closing(Publisher()) as publisher,
        ):
            guard = Guard(application(shelf, previews, publisher), listener.getsockname()[1])
            print(guard.address, flush=True)
            console.note(
                "The studio is at that address for as long as this window is open.",
                f"Lessons are saved in {shelf.folder}. Ctrl-C stops it.",
            )
            if open_browser:  # a text browser would not return
                threading.Thread(target=_open, args=[guard.invitation], daemon=True).start()
            settings = uvicorn.Config(
                guard,
                http="h11",
                ws="none",
                lifespan="off",
                proxy_headers=False,
                log_level="error",
                access_log=False,
                timeout_graceful_shutdown=1,
            )
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it clears up
            with suppress(KeyboardInterrupt):
                uvicorn.Server(settings).run([listener])


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((HOST, 0))
        why = os.strerror(error.errno or 0)
        raise InputError(f"Port {port} cannot be used ({why}). Leave --port out.") from error


def _open(address: str) -> None:
    if not webbrowser.open(address):
        console.note("No browser could be started. Open the address yourself.")
