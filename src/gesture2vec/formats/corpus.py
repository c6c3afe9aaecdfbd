"""A corpus folder: clips.csv, optionally segments.csv, and skeletons/*.parquet."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from filelock import FileLock

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.formats.annotations import (
    CLIPS,
    SEGMENT_COLUMNS,
    SEGMENTS,
    read_clip_rows,
    read_segments,
    split_of,
)
from gesture2vec.formats.guards import reading, visible_entries
from gesture2vec.formats.parquet import read_parquet, write_parquet
from gesture2vec.formats.tables import format_table, read_table
from gesture2vec.skeleton import Clip, Layout, Sample, clean_label

SKELETONS = "skeletons"
COLUMNS = ("clip", "label", "signer", "split")
# A write takes effect when its complete draft gets this name. Whoever comes next moves it in.
INCOMING = ".incoming"
DRAFT = ".draft-corpus"


def is_corpus(folder: Path) -> bool:
    return (folder / INCOMING).is_dir() or bool(_parts(folder))


def read_corpus(folder: Path) -> list[Sample]:
    """The samples that clips.csv lists, in its order."""
    if not is_corpus(folder):
        raise InputError(
            f"{folder}: no {SKELETONS}/*.parquet; make a corpus with `gesture2vec extract`"
        )
    if (folder / INCOMING).is_dir():
        with locked(folder):
            return read_corpus(folder)
    clips = _read_clips(folder)

    def resolve(name: str) -> str | None:
        return name if name in clips else None

    rows = read_clip_rows(folder / CLIPS, resolve, ["label"])
    segments = read_segments(folder / SEGMENTS, resolve) if (folder / SEGMENTS).exists() else {}
    return [
        Sample(
            name,
            clips[name],
            row["label"] or None,
            row["signer"] or None,
            split_of(row),
            segments.get(name, ()),
        )
        for name, row in rows.items()
    ]


def write_corpus(folder: Path, samples: Iterable[Sample]) -> None:
    """Replace the corpus in `folder`, wholly or not at all. Other files and columns stay."""
    samples = list(samples)
    if repeated := [
        n for n, count in Counter(clean_label(s.name) for s in samples).items() if count > 1
    ]:
        raise InputError(f"{folder}: two clips are named {repeated[0]!r}; rename one")
    with locked(folder):
        draft = folder / DRAFT
        try:
            _write_clips(draft / SKELETONS, samples)
            _write_tables(draft, samples, _users_cells(folder))
            draft.rename(folder / INCOMING)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        _move_in(folder)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be a corpus's only writer, and first tidy up after one that was killed."""
    for table in (folder / CLIPS, folder / SEGMENTS):
        if table.exists() and not is_corpus(folder):
            raise InputError(
                f"{table}: a corpus here would replace this table; choose another folder"
            )
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.resolve() / ".lock", is_singleton=True):
        shutil.rmtree(folder / DRAFT, ignore_errors=True)
        _move_in(folder)
        yield


def _parts(folder: Path) -> list[Path]:
    entries = visible_entries(folder / SKELETONS) if (folder / SKELETONS).is_dir() else []
    return [path for path in entries if path.suffix.lower() == ".parquet"]


def _read_clips(folder: Path) -> dict[str, Clip]:
    pieces = defaultdict(list)
    with ThreadPoolExecutor(max_workers=4) as pool:
        for part in pool.map(read_parquet, _parts(folder)):
            for name, clip in part.items():
                pieces[clean_label(name)].append(clip)
    with reading(folder / SKELETONS, "skeletons", "extract them again"):
        return {name: _joined(name, clips) for name, clips in pieces.items()}


def _joined(name: str, pieces: list[Clip]) -> Clip:
    """One clip, from the pieces that a tool which splits files by size has left of it."""
    if len(pieces) == 1:
        return pieces[0]
    time = np.concatenate([piece.time for piece in pieces])
    if len(np.unique(time)) < len(time) or len({piece.layout for piece in pieces}) > 1:
        raise InputError(f"clip {name!r} is in more than one file; remove the copy")
    order = np.argsort(time)
    points = np.concatenate([piece.points for piece in pieces])[order]
    known = [piece.confidence for piece in pieces if piece.confidence is not None]
    confidence = np.concatenate(known)[order] if len(known) == len(pieces) else None
    return Clip(points, time[order], pieces[0].layout, confidence)


def _write_clips(folder: Path, samples: Sequence[Sample]) -> None:
    by_layout: dict[Layout, dict[str, Clip]] = defaultdict(dict)
    for sample in samples:
        by_layout[sample.clip.layout][sample.name] = sample.clip
    for number, clips in enumerate(list(by_layout.values()) or [{}]):
        write_parquet(folder / f"part-{number:03}.parquet", clips)


def _users_cells(folder: Path) -> dict[str, dict[str, str]]:
    """For each clip, its cells in the columns that a user has added to clips.csv."""
    rows = read_table(folder / CLIPS, ["clip"]) if (folder / CLIPS).exists() else []
    return {
        row["clip"]: {name: cell for name, cell in row.cells.items() if name not in ("", *COLUMNS)}
        for row in rows
    }


def _write_tables(
    folder: Path, samples: Sequence[Sample], users: dict[str, dict[str, str]]
) -> None:
    width = 4 if any(sample.split for sample in samples) else 3
    added = list({name: None for cells in users.values() for name in cells})
    clips = [
        (s.name, s.label, s.signer, s.split)[:width] + tuple(map(users.get(s.name, {}).get, added))
        for s in samples
    ]
    tables = {CLIPS: format_table([*COLUMNS[:width], *added], clips)}
    if segments := [(s.name, e.label, e.start, e.end) for s in samples for e in s.segments]:
        tables[SEGMENTS] = format_table(SEGMENT_COLUMNS, segments)
    for name, text in tables.items():
        with replacing(folder / name) as draft:
            draft.write_text(text, encoding="utf-8", newline="")


def _move_in(folder: Path) -> None:
    """Finish a write. Every step may be repeated, so a crash at any point loses nothing."""
    incoming = folder / INCOMING
    if not incoming.is_dir():
        return
    if (incoming / SKELETONS).is_dir():
        for stale in [*_parts(folder), folder / SEGMENTS]:
            stale.unlink(missing_ok=True)
        if (folder / SKELETONS).is_dir():
            for other in list((folder / SKELETONS).iterdir()):
                shutil.move(other, incoming / SKELETONS)
            (folder / SKELETONS).rmdir()
    for name in (SKELETONS, SEGMENTS, CLIPS):
        if (incoming / name).exists():
            (incoming / name).replace(folder / name)
    incoming.rmdir()
