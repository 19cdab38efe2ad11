"""Serve the app and its interface to a browser on this machine, and to nobody else."""

import mimetypes
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path
from threading import Lock

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from elevens import InputError
from elevens_cli.web.interface import MAX_REQUEST_BYTES, answer

HOST = "127.0.0.1"
USUAL_PORT = 8011  # the browser keeps a game under its address, so that should stay the same
_APP_FILES = Path(__file__).parent / "app"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",  # or an upgrade could mix old scripts with new
}
_one_at_a_time = Lock()


def listen(port: int | None) -> socket.socket:
    """A socket on this port of HOST. Without one, the usual port, or else any that is free."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        reason = (error.strerror or str(error)).partition(" (")[0]
        raise InputError(f"port {port}: {reason}; give another, or 0 for any") from None


def serve(listening: socket.socket) -> None:
    """Answer until the process is interrupted."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may say plain text, which is no module
    app = application(listening.getsockname()[1])
    settings = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")
    uvicorn.Server(settings).run([listening])


def application(port: int) -> Starlette:
    """The app's files, `opening.json`, and `call`, which takes a request by POST."""
    suffixes = [f":{port}", ""] if port == 80 else [f":{port}"]
    hosts = {name + suffix for name in (HOST, "localhost") for suffix in suffixes}

    async def guard(request: Request, go_on: Callable[[Request], Awaitable[Response]]) -> Response:
        # Any site can make a browser call this address, or point a name of its own at it.
        # The first shows in Origin, and the second in Host.
        host = request.headers.get("host")
        ours = f"http://{host}"
        if host not in hosts or request.headers.get("origin", ours) != ours:
            return PlainTextResponse("This server answers only its own page.", 403)
        response = await go_on(request)
        response.headers.update(_HEADERS)
        return response

    routes = [
        Route("/call", _call, methods=["POST"]),
        Route("/opening.json", _opening),
        Mount("/", StaticFiles(directory=_APP_FILES, html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)])


async def _call(request: Request) -> Response:
    body = bytearray()
    try:
        async for piece in request.stream():
            body += piece
            if len(body) > MAX_REQUEST_BYTES:
                return PlainTextResponse("The request is too large.", 413)
    except ClientDisconnect:  # the page has cancelled
        return Response(status_code=400)
    return await _answered(body.decode(errors="replace"))


async def _opening(request: Request) -> Response:
    return await _answered('{"call": "opening"}')


async def _answered(request: str) -> Response:
    def in_turn() -> str:
        with _one_at_a_time:
            return answer(request)

    return Response(await run_in_threadpool(in_turn), media_type="application/json")
