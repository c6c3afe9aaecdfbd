"""Results on standard output or in a file, and notes on standard error."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.formats.events import FORMATS, clip_event_lines, event_lines, record_lines
from gesture2vec.formats.guards import printable, visible_entries
from gesture2vec.skeleton import Event


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def choose_format(format: str | None, output: Path | None) -> str:
    """The format that was asked for, or that suits where the events go."""
    if format or not output:
        return format or ("table" if sys.stdout.isatty() else "jsonl")
    if (suffix := output.suffix.lower().lstrip(".")) not in FORMATS:
        raise InputError(
            f"{output}: unknown format; end the name in .{', .'.join(FORMATS)}, or give --format"
        )
    return suffix


def protect(inputs: Iterable[Path], outputs: Iterable[Path | None]) -> None:
    """Refuse to write over a file that the command reads."""
    kept = [path for path in inputs if path.exists()]
    for output in outputs:
        if output and output.exists() and any(map(output.samefile, kept)):
            raise InputError(f"{output}: this is also an input; choose another name for the output")


def require_empty(folder: Path) -> None:
    """Refuse a folder in which a command's files would mix with others, or replace them."""
    if folder.exists() and visible_entries(folder):
        raise InputError(f"{folder}: this folder is not empty; name a new one")


def write_events(
    events: Mapping[str, Iterable[Event]],
    format: str,
    output: Path | None,
    media: Path | None = None,
) -> None:
    """Print each recording's events as they come, or replace `output` once all have come."""
    if format == "table":
        lines = _table(events)
    elif len(events) == 1:
        lines = event_lines(next(iter(events.values())), format, media)
    else:
        lines = clip_event_lines(events, format)
    if output is None:
        for line in lines:
            print(line, end="", flush=True)
    else:
        with replacing(output) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(lines)


def write_records(columns: Sequence[str], rows: Sequence[tuple], format: str) -> None:
    if format != "table":
        sys.stdout.writelines(record_lines(columns, rows, format))
        return
    cells = [[printable(str(cell)) for cell in row] for row in (columns, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _table(events: Mapping[str, Iterable[Event]]) -> Iterator[str]:
    width = max(len("clip"), *map(len, events)) if len(events) > 1 else 0
    header = f"{'clip':{width}.{width}}{'start':>8} {'end':>8}  score  label\n"
    for name, found in events.items():
        for event in found:
            numbers = f"{event.start:8.2f} {event.end:8.2f}  {event.score:5.2f}"
            yield (
                header + printable(f"{name:{width}.{width}}{numbers}  {event.label or '-'}") + "\n"
            )
            header = ""
    if header:
        note("no gesture found")
