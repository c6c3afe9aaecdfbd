"""Users' folders as samples: corpora, `<label>/<file>` folders and annotated recordings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gesture2vec.corpora.checks import bad_segments, refuse
from gesture2vec.corpora.extraction import extract
from gesture2vec.errors import InputError
from gesture2vec.formats.annotations import (
    CLIPS,
    SEGMENTS,
    Resolve,
    read_clip_rows,
    read_segments,
    split_of,
)
from gesture2vec.formats.corpus import is_corpus, read_corpus
from gesture2vec.formats.elan import read_elan
from gesture2vec.formats.guards import reading, visible_entries
from gesture2vec.formats.pictures import frame_files
from gesture2vec.formats.skeleton_files import is_skeleton_file
from gesture2vec.formats.tables import Row
from gesture2vec.formats.video import is_video
from gesture2vec.pose.estimators import EstimatorSettings
from gesture2vec.skeleton import Clip, Event, Sample, clean_label

# Deep enough for <split>/<label>/<signer>/<file>, and an end to folders that link to themselves.
MAX_DEPTH = 4


@dataclass(frozen=True)
class Recording:
    """A sample before extraction."""

    name: str
    path: Path
    label: str | None = None
    signer: str | None = None
    split: str | None = None
    segments: tuple[Event, ...] = ()


def load_folder(
    folder: Path, estimator: EstimatorSettings, cache: Path, **options: Any
) -> list[Sample]:
    """The samples in a folder of any kind. `options` go to `extract`."""
    if is_corpus(folder):
        samples = read_corpus(folder)
    else:
        recordings = list_recordings(folder)
        extraction = extract([r.path for r in recordings], estimator, cache, **options)
        samples = as_samples(recordings, extraction.clips)
    refuse(folder, bad_segments(samples))
    return samples


def as_samples(recordings: Sequence[Recording], clips: Mapping[Path, Clip]) -> list[Sample]:
    """The recordings whose skeletons are in `clips`."""
    return [
        Sample(r.name, clips[r.path], r.label, r.signer, r.split, r.segments)
        for r in recordings
        if r.path in clips
    ]


def is_recording(path: Path) -> bool:
    """Whether `path` is one clip: a video, a folder of frames, or a skeleton file."""
    if not path.is_dir():
        return is_skeleton_file(path) or is_video(path)
    entries = visible_entries(path)
    folders = {entry for entry in entries if entry.is_dir()}
    # A few pictures among videos or among labels' folders do not make a folder of frames.
    if any(is_recording(entry) for entry in entries if entry not in folders):
        return False
    return is_skeleton_file(path) or len(frame_files(path)) > len(folders)


def list_recordings(folder: Path) -> list[Recording]:
    """The recordings in a plain folder, with what its tables and ELAN files say about them.

    A recording's label is its cell in clips.csv or else, unless it has segments, its folder's name.
    """
    with reading(folder, "a folder", "check its permissions"):
        paths = _named(folder, list(_find(folder, MAX_DEPTH)))
    if not paths:
        raise InputError(f"{folder}: no videos or skeleton files; arrange them as <label>/<file>")
    resolve = _resolver(folder, paths)
    rows = read_clip_rows(folder / CLIPS, resolve) if (folder / CLIPS).exists() else {}
    segments = read_segments(folder / SEGMENTS, resolve) if (folder / SEGMENTS).exists() else {}
    return [
        _recording(name, path, rows.get(name), segments.get(name) or segments_beside(path))
        for name, path in paths.items()
    ]


def segments_beside(path: Path) -> tuple[Event, ...]:
    """The segments in the .eaf or .csv file that has a recording's name, if there is one."""
    stem = path.name if path.is_dir() else path.stem
    for suffix in (".eaf", ".EAF"):
        if (document := path.with_name(stem + suffix)).is_file():
            return read_elan(document, path.name)
    table = path.with_name(f"{stem}.csv")
    if table.is_file() and table.name not in (CLIPS, SEGMENTS):
        ours = {"", clean_label(stem), clean_label(path.name)}
        found = read_segments(
            table, lambda clip: stem if clip in ours else None, ["label", "start", "end"]
        )
        return found.get(stem, ())
    return ()


def _find(folder: Path, depth: int) -> Iterator[Path]:
    for path in visible_entries(folder):
        if is_recording(path):
            yield path
        elif path.is_dir() and depth > 1 and not is_corpus(path):
            yield from _find(path, depth - 1)


def _named(folder: Path, paths: list[Path]) -> dict[str, Path]:
    """Paths by their place in the folder, with the ending only where it tells two apart."""
    bare = [path if path.is_dir() else path.with_suffix("") for path in paths]
    counts = Counter(bare)
    names = [short if counts[short] == 1 else path for short, path in zip(bare, paths, strict=True)]
    named = {
        clean_label(n.relative_to(folder).as_posix()): p for n, p in zip(names, paths, strict=True)
    }
    if lost := set(paths) - set(named.values()):
        raise InputError(f"{min(lost)}: another file's name looks the same; rename one")
    return named


def _resolver(folder: Path, paths: Mapping[str, Path]) -> Resolve:
    """Tables may name a recording with or without its folder and its ending."""
    meanings = defaultdict(set)
    for name, path in paths.items():
        for alias in (path.relative_to(folder).as_posix(), path.name, path.stem):
            meanings[clean_label(alias)].add(name)

    def resolve(cell: str) -> str | None:
        found = {cell} if cell in paths else meanings[cell]
        if len(found) == 1:
            return next(iter(found))
        return resolve(cell.replace("\\", "/")) if "\\" in cell else None

    return resolve


def _recording(name: str, path: Path, row: Row | None, segments: tuple[Event, ...]) -> Recording:
    label = row["label"] if row else ""
    folders = name.split("/")[:-1]
    if not label and not segments and folders:
        if len(folders) > 1:
            raise InputError(
                f"{path}: which folder is its label? Use <label>/<file>, or label it in {CLIPS}"
            )
        label = clean_label(folders[0])
    signer, split = (row["signer"] or None, split_of(row)) if row else (None, None)
    return Recording(name, path, label or None, signer, split, segments)
