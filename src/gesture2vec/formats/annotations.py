"""The two tables that describe recordings: clips.csv and segments.csv."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from gesture2vec.formats.tables import Row, read_table
from gesture2vec.skeleton import Event

CLIPS, SEGMENTS = "clips.csv", "segments.csv"
SEGMENT_COLUMNS = ("clip", "label", "start", "end")
SPLITS = ("train", "val", "test", "tune")
SPLIT_SYNONYMS = {
    "training": "train",
    "validation": "val",
    "valid": "val",
    "dev": "val",
    "testing": "test",
}

# Gives the name of the clip that a table's cell means, or None when there is no such clip.
Resolve = Callable[[str], str | None]


def read_clip_rows(path: Path, resolve: Resolve, columns: Iterable[str] = ()) -> dict[str, Row]:
    """A clips.csv's rows by clip. The header needs `clip` and `columns`."""
    rows: dict[str, Row] = {}
    for row in read_table(path, ["clip", *columns]):
        name = _clip_of(row, resolve)
        if name in rows:
            raise row.error(f"clip {name!r} is also on line {rows[name].line}; keep one row")
        rows[name] = row
    return rows


def split_of(row: Row) -> str | None:
    """A clips.csv row's split. A mistyped one would silently drop the clip from training."""
    split = SPLIT_SYNONYMS.get(row["split"].casefold(), row["split"].casefold())
    if split and split not in SPLITS:
        raise row.error(f"split is {row['split']!r}; use one of {', '.join(SPLITS)}")
    return split or None


def read_segments(
    path: Path, resolve: Resolve, columns: Iterable[str] = SEGMENT_COLUMNS
) -> dict[str, tuple[Event, ...]]:
    """A segments.csv's events by clip, in order of time. The header needs `columns`."""
    events = defaultdict(list)
    for row in read_table(path, list(columns), numbers=("start", "end")):
        event = Event(row.number("start"), row.number("end"), row["label"] or None)
        if event.end <= event.start:
            raise row.error(
                f"end {row['end']} is not after start {row['start']}; correct the times"
            )
        events[_clip_of(row, resolve)].append(event)
    return {name: in_order(found) for name, found in events.items()}


def in_order(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(sorted(events, key=lambda event: (event.start, event.end)))


def _clip_of(row: Row, resolve: Resolve) -> str:
    name = resolve(row["clip"])
    if name is None:
        raise row.error(
            f"{row['clip']!r} names no single clip in this folder; correct or remove the row"
        )
    return name
