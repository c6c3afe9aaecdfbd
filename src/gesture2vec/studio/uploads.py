"""A video that the page sends, to a running report of its events."""

import json
from collections.abc import AsyncIterator, Iterator
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from starlette.background import BackgroundTask
from starlette.requests import ClientDisconnect, Request
from starlette.responses import StreamingResponse

from gesture2vec.errors import InputError
from gesture2vec.formats.events import format_events
from gesture2vec.formats.video import read_open_video
from gesture2vec.pose.tracker import Tracker
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.skeleton import Event
from gesture2vec.studio.views import MAX_VIDEO_BYTES, Json

DOWNLOADS = ("csv", "vtt", "eaf")
FRAMES_A_REPORT = 15


async def body_pieces(request: Request, limit: int) -> AsyncIterator[bytes]:
    """A request's body. One that says it is too large is refused before it is read."""
    too_large = InputError(f"that is past the studio's limit of {limit >> 20} MB; use the commands")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    async for piece in request.stream():
        if (limit := limit - len(piece)) < 0:
            raise too_large
        yield piece


async def recognize_upload(request: Request, gestures: GestureSet) -> StreamingResponse:
    """JSON lines of progress and events. The last has the files to download, or a problem."""
    name = Path(Path(request.query_params.get("name", "")).name or "video")
    if not list(gestures):
        raise InputError("there are no gestures to look for yet; record one first")
    # It has no name on disk, so not even a killed server leaves pictures behind.
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        async for piece in body_pieces(request, MAX_VIDEO_BYTES):
            file.write(piece)
        file.seek(0)
    except (OSError, ClientDisconnect) as error:
        raise InputError(f"{name}: did not arrive whole ({error}); check the free space") from error
    lines = (json.dumps(report) + "\n" for report in _reports(file, name, gestures))
    return StreamingResponse(
        lines, media_type="application/jsonl", background=BackgroundTask(file.close)
    )


def _reports(file: BinaryIO, name: Path, gestures: GestureSet) -> Iterator[Json]:
    found: list[Event] = []

    def report(seconds: float, events: list[Event]) -> Json:
        found.extend(events)
        return {"seconds": seconds, "events": [asdict(event) for event in events]}

    try:
        with Tracker() as tracker:
            stream = gestures.stream(tracker.layout)
            for count, (frame, seconds) in enumerate(read_open_video(file, name)):
                events = stream.push(tracker(frame, seconds), seconds)
                if events or count % FRAMES_A_REPORT == 0:
                    yield report(seconds, events)
        last = report(seconds, stream.flush())
        yield last | {"files": {kind: format_events(found, kind, name) for kind in DOWNLOADS}}
    except InputError as error:
        yield {"problem": str(error)}
