"""The studio's server: the page, and the routes behind it."""

import socket
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path

import torch
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from gesture2vec.errors import InputError
from gesture2vec.recognition.examples import gesture_in
from gesture2vec.studio.actions import perform
from gesture2vec.studio.guard import guarded
from gesture2vec.studio.library import Library
from gesture2vec.studio.live import MAX_FRAME_BYTES
from gesture2vec.studio.sockets import Sockets
from gesture2vec.studio.uploads import body_pieces, recognize_upload
from gesture2vec.studio.views import replay_view

HOST, DEFAULT_PORT = "127.0.0.1", 8765
PAGE = Path(__file__).with_name("page")
MAX_EDIT_BYTES = 2**20


def serve(
    path: Path, model: str | Path | None = None, port: int = DEFAULT_PORT, open_browser: bool = True
) -> None:
    """Run the studio on a gesture set until it is interrupted. Port 0 picks a free one."""
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise InputError(
            f"port {port} is in use or not allowed; pick another with --port"
        ) from error
    torch.set_num_threads(1)  # one frame's work is small, and idle threads would spin
    with listener, suppress(KeyboardInterrupt):
        config = uvicorn.Config(
            create_app(Library(path, model)),
            log_level="warning",
            ws_max_size=MAX_FRAME_BYTES,
            ws_per_message_deflate=False,  # JPEG does not shrink, and trying costs a millisecond
            timeout_graceful_shutdown=1,
        )
        address = f"http://{HOST}:{listener.getsockname()[1]}"
        print(f"The studio is at {address} (Ctrl+C stops it)", file=sys.stderr, flush=True)
        if open_browser:
            webbrowser.open(address)
        uvicorn.Server(config).run([listener])


def create_app(library: Library) -> ASGIApp:
    """The studio as an ASGI application."""

    async def edit(request: Request) -> Response:
        body = b"".join([piece async for piece in body_pieces(request, MAX_EDIT_BYTES)])
        return JSONResponse({"undo": await run_in_threadpool(perform, library, body)})

    def example(request: Request) -> Response:
        clip = library.example(request.path_params["id"])
        return JSONResponse(replay_view(gesture_in(library.gestures.model, clip)))

    async def video(request: Request) -> Response:
        return await recognize_upload(request, library.gestures)

    def refuse(_: Request, error: Exception) -> Response:
        return PlainTextResponse(str(error), 400)

    sockets = Sockets(library)
    routes = [
        Route("/edit", edit, methods=["POST"]),
        Route("/examples/{id}", example),
        Route("/video", video, methods=["POST"]),
        WebSocketRoute("/camera", sockets.camera),
        WebSocketRoute("/gestures", sockets.gestures),
        WebSocketRoute("/events", sockets.events),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    return guarded(Starlette(routes=routes, exception_handlers={InputError: refuse}))
