"""Events as text for other tools. A label stays text in each format."""

import html
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, fields, replace
from pathlib import Path

from gesture2vec.errors import InputError
from gesture2vec.formats.elan import format_elan
from gesture2vec.formats.guards import printable
from gesture2vec.formats.tables import format_row
from gesture2vec.skeleton import Event

FORMATS = ("jsonl", "csv", "vtt", "eaf")
COLUMNS = tuple(field.name for field in fields(Event))
UNNAMED = "gesture"


def format_events(events: Iterable[Event], format: str, media: Path | None = None) -> str:
    """The events as one of `FORMATS`. An ELAN document links to `media`."""
    return "".join(event_lines(events, format, media))


def event_lines(events: Iterable[Event], format: str, media: Path | None = None) -> Iterator[str]:
    """The same text piece by piece, each event as soon as it comes. ELAN's comes at the end."""
    events = map(_rounded, events)
    if format in ("jsonl", "csv"):
        yield from record_lines(COLUMNS, map(astuple, events), format)
    elif format == "vtt":
        yield "WEBVTT\n"
        yield from map(_cue, events)
    elif format == "eaf":
        yield format_elan((replace(e, label=printable(e.label or "")) for e in events), media)
    else:
        raise InputError(f"unknown format {format!r}; use one of {', '.join(FORMATS)}")


def clip_event_lines(events: Mapping[str, Iterable[Event]], format: str) -> Iterator[str]:
    """Several recordings' events, with a `clip` field. As CSV they make a segments.csv."""
    if format not in ("jsonl", "csv"):
        raise InputError(f"{format} describes one recording; use jsonl or csv for several")
    rows = ((clip, *astuple(_rounded(event))) for clip in events for event in events[clip])
    return record_lines(("clip", *COLUMNS), rows, format)


def record_lines(columns: Sequence[str], rows: Iterable[tuple], format: str) -> Iterator[str]:
    """Rows as CSV, or else as JSON Lines."""
    if format == "csv":
        yield format_row(columns)
        yield from map(format_row, rows)
    else:
        for row in rows:
            yield json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False) + "\n"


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
