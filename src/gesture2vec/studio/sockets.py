"""The WebSockets: the camera, the gesture set as it changes, and events for other programs."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from gesture2vec.errors import InputError
from gesture2vec.studio.library import Library
from gesture2vec.studio.live import LiveCamera, Order
from gesture2vec.studio.views import Json

POLL_SECONDS = 0.1
MOST_UNREAD_EVENTS = 100
TAKEN_OVER = "The camera was turned on in another tab. Turn it on here to take it back."


@dataclass
class Inbox:
    """What the page has sent. A newer frame replaces one that still waits, so none lags."""

    frame: bytes | None = None
    dropped: int = 0
    order: Order | None = None
    arrived: asyncio.Event = field(default_factory=asyncio.Event)

    async def fill(self, socket: WebSocket) -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if message.get("bytes") is None:
                self.order = Order.model_validate_json(message["text"])
            else:
                self.dropped += self.frame is not None
                self.frame = message["bytes"]
                self.arrived.set()

    async def take(self) -> tuple[bytes, int, Order | None]:
        await self.arrived.wait()
        self.arrived.clear()
        taken = self.frame or b"", self.dropped, self.order
        self.frame, self.dropped, self.order = None, 0, None
        return taken


class Sockets:
    """The connections to one studio."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._subscribers: set[asyncio.Queue[Json]] = set()
        self._replaced = asyncio.Event()

    async def gestures(self, socket: WebSocket) -> None:
        """Send the gesture set now and whenever its file changes."""

        async def send_changes() -> None:
            sent = None
            while True:
                if (view := await run_in_threadpool(self._library.view)) != sent:
                    await socket.send_json(sent := view)
                await asyncio.sleep(POLL_SECONDS)

        await socket.accept()
        await _first_of(send_changes(), _closing(socket))

    async def events(self, socket: WebSocket) -> None:
        """Send each event that the camera recognises."""
        queue: asyncio.Queue[Json] = asyncio.Queue(MOST_UNREAD_EVENTS)

        async def send_events() -> None:
            while True:
                await socket.send_json(await queue.get())

        self._subscribers.add(queue)
        try:
            await socket.accept()
            await _first_of(send_events(), _closing(socket))
        finally:
            self._subscribers.remove(queue)

    async def camera(self, socket: WebSocket) -> None:
        """Answer frames. The newest camera replaces any other, or each event would come twice."""
        self._replaced.set()
        self._replaced = replaced = asyncio.Event()

        async def give_way() -> None:
            await replaced.wait()
            raise InputError(TAKEN_OVER)

        inbox = Inbox()
        await socket.accept()
        try:
            await _first_of(inbox.fill(socket), self._answer(socket, inbox), give_way())
        except (InputError, ValidationError) as problem:
            with suppress(WebSocketDisconnect):
                await socket.send_json({"type": "problem", "text": str(problem)})
                await socket.close()

    async def _answer(self, socket: WebSocket, inbox: Inbox) -> None:
        camera = await run_in_threadpool(LiveCamera, self._library)
        while True:
            frame, dropped, order = await inbox.take()
            answer = await run_in_threadpool(camera.see, frame, order)
            for event in answer["events"]:
                self._publish({name: value for name, value in event.items() if name != "id"})
            await socket.send_json({"type": "frame", "dropped": dropped, **answer})

    def _publish(self, event: Json) -> None:
        for queue in self._subscribers:
            if queue.full():  # a program that has stopped reading must not hold up the camera
                queue.get_nowait()
            queue.put_nowait(event)


async def _closing(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass


async def _first_of(*jobs: Coroutine[Any, Any, None]) -> None:
    """Run the jobs until one ends or fails. The other side going away is no failure."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in ended:
        with suppress(WebSocketDisconnect):
            task.result()
