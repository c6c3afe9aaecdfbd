"""Events as text for other tools. A label stays text in each format."""

import html
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, astuple, fields, replace
from pathlib import Path

from gesture2vec.errors import InputError
from gesture2vec.formats.elan import format_elan
from gesture2vec.formats.guards import printable
from gesture2vec.formats.tables import format_row
from gesture2vec.skeleton import Event

FORMATS = ("jsonl", "csv", "vtt", "eaf")
UNNAMED = "gesture"


def format_events(events: Iterable[Event], format: str, media: Path | None = None) -> str:
    """The events as one of `FORMATS`. An ELAN document links to `media`."""
    return "".join(event_lines(events, format, media))


def event_lines(events: Iterable[Event], format: str, media: Path | None = None) -> Iterator[str]:
    """The same text piece by piece, each event as soon as it comes. ELAN's comes at the end."""
    events = map(_rounded, events)
    if format == "jsonl":
        yield from (json.dumps(asdict(event), ensure_ascii=False) + "\n" for event in events)
    elif format == "csv":
        yield format_row(field.name for field in fields(Event))
        yield from (format_row(astuple(event)) for event in events)
    elif format == "vtt":
        yield "WEBVTT\n"
        yield from map(_cue, events)
    elif format == "eaf":
        yield format_elan((replace(e, label=printable(e.label or "")) for e in events), media)
    else:
        raise InputError(f"unknown format {format!r}; use one of {', '.join(FORMATS)}")


def _rounded(event: Event) -> Event:
    start, end, score = (round(float(value), 4) for value in (event.start, event.end, event.score))
    return Event(start, end, event.label, score)


def _cue(event: Event) -> str:
    start = max(round(event.start * 1000), 0)
    end = max(round(event.end * 1000), start + 1)
    text = html.escape(printable(event.label or "").strip() or UNNAMED, quote=False)
    return f"\n{_timestamp(start)} --> {_timestamp(end)}\n{text}\n"


def _timestamp(milliseconds: int) -> str:
    minutes, milliseconds = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
