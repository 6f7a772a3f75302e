"""The server's life: a socket on loopback, a token, and a folder that goes when it ends."""

import mimetypes
import socket
import threading
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from secrets import token_urlsafe
from tempfile import TemporaryDirectory
from typing import Self

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from suchlike.errors import SuchlikeError
from suchlike.ui.api import Api
from suchlike.ui.crew import Crew
from suchlike.ui.guard import Guard, is_secret, refusal
from suchlike.ui.shelf import Shelf
from suchlike.ui.worker import CancelledError

MOST_BYTES = 200_000_000  # of an uploaded document
PATIENCE = 60.0  # seconds for one page, of which the heaviest maps take a few
_HOST = "127.0.0.1"
_STATUSES = {SuchlikeError: 422, msgspec.DecodeError: 400, CancelledError: 409, ClientDisconnect: 409}


class Server:
    def __init__(self, port: int = 0, *, most_bytes: int = MOST_BYTES, patience: float = PATIENCE) -> None:
        self._stack = ExitStack()
        try:
            self._socket = self._stack.enter_context(socket.create_server((_HOST, port)))
        except OSError as error:
            raise SuchlikeError(f"Cannot use port {port}: {error.strerror}. Give another, or none.") from None
        # Accepted sockets inherit this. Without it a small answer waits 40 ms for the browser's acknowledgement.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port, self.token = self._socket.getsockname()[1], token_urlsafe(24)
        self.address = f"http://{_HOST}:{self.port}/#{self.token}"
        self.folder = Path(self._stack.enter_context(TemporaryDirectory(prefix="suchlike-")))
        self.shelf, crew = Shelf(self.folder), Crew(patience)
        self._stack.callback(crew.dismiss)
        self._ticket = ""
        app = Guard(self._app(Api(self.shelf, crew, most_bytes)), self.port, self.token)
        config = uvicorn.Config(app, lifespan="off", ws="none", log_level="critical", timeout_graceful_shutdown=1)
        self._uvicorn = uvicorn.Server(config)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def run(self, *, browser: bool = False) -> None:
        """Serve until Ctrl+C or `stop`."""
        if browser:
            threading.Thread(target=webbrowser.open, args=(self.invitation(),), daemon=True).start()
        with suppress(KeyboardInterrupt):
            self._uvicorn.run([self._socket])

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    def invitation(self) -> str:
        """An address that works once. Other users of a computer can read the command that starts a browser."""
        self._ticket = token_urlsafe(24)
        return f"http://{_HOST}:{self.port}/open/{self._ticket}"

    async def _admit(self, request: Request) -> Response:
        if not is_secret(request.path_params["ticket"], self._ticket):
            return RedirectResponse("/")
        self._ticket = ""
        return RedirectResponse(self.address)

    def _app(self, api: Api) -> Starlette:
        mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers will not run
        routes = [
            Mount("/api", routes=api.routes),
            Route("/open/{ticket}", self._admit),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        return Starlette(routes=routes, exception_handlers=dict.fromkeys([HTTPException, *_STATUSES], _refused))


async def _refused(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return refusal(status, str(error) or "That was cancelled.")
