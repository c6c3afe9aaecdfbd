"""What a folder in GSL's layout holds: annotated clips and sentences, and their frames."""

import math
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading
from gesture2vec.formats.pictures import frame_files
from gesture2vec.formats.tables import read_table

RATE = 30.0
RATE_FILE, RAW_LABELS, THESIS_LABELS = "frame_rate.txt", "raw_isolated.csv", "thesis_labels.csv"
OFFICIAL_LABELS = {split: f"{split}_greek_iso.csv" for split in ("train", "val", "test")}
SENTENCE_LABELS = [f"gsl_split_SI_{split}.csv" for split in ("train", "dev", "test")]
TABLES = {RATE_FILE, RAW_LABELS, THESIS_LABELS, *OFFICIAL_LABELS.values(), *SENTENCE_LABELS}

RECORDING_FOLDER = re.compile(r"([^_/]+)_signer(\d+)_rep\d+_(?:glosses|sentences)")
PASSAGE = re.compile(rf"(?:.*/)?({RECORDING_FOLDER.pattern}/(?:glosses|sentences)\d+)")


@dataclass(frozen=True)
class Passage:
    """A clip with its gloss, or a sentence with its glosses.

    Attributes:
        name: such as `police1_signer1_rep1_glosses/glosses0000`.
        path: its folder of frames or its ready skeleton; None when neither is there.
    """

    name: str
    text: str
    path: Path | None

    @property
    def signer(self) -> str:
        return self.name.split("_")[1]


@dataclass(frozen=True)
class Gsl:
    """Clips are spelled as first typed where that table is there, and officially otherwise."""

    clips: list[Passage]
    sentences: list[Passage]
    official: dict[str, tuple[str, str]]  # a clip's label and split
    thesis: dict[str, str]  # the thesis author's labels, only to score ours
    rate: float


def recording_of(name: str) -> str:
    """The recording that a clip or sentence is from: `police1_signer1_rep1`."""
    return name.partition("/")[0].rpartition("_")[0]


def scenario_of(name: str) -> str:
    return name.partition("_")[0]


def find_parts(folders: Iterable[Path]) -> dict[str, Path]:
    """GSL's tables and recording folders by name. Archives and users nest them in many ways."""
    found: dict[str, Path] = {}
    for folder in folders:
        for parent, subfolders, files in os.walk(folder, followlinks=True):
            recordings = set(filter(RECORDING_FOLDER.fullmatch, subfolders))
            for name in recordings | TABLES.intersection(files):
                found.setdefault(name, Path(parent, name))
            subfolders[:] = sorted(
                name
                for name in subfolders
                if not (name in recordings or name.startswith((".", "__")) or "_Depth" in name)
            )
    return found


def has_labels(parts: Iterable[str]) -> bool:
    """Whether these parts include labels of isolated clips, which make a folder a GSL folder."""
    return not {RAW_LABELS, *OFFICIAL_LABELS.values()}.isdisjoint(parts)


def read_gsl(folders: Sequence[Path], scenarios: Sequence[str] = ()) -> Gsl:
    """The annotations in `folders`, of all scenarios or of the named ones."""
    parts = find_parts(folders)
    if not has_labels(parts):
        raise InputError(f"{folders[0]}: no {OFFICIAL_LABELS['train']}; unpack GSL_split.zip there")

    def table(name: str) -> dict[str, str]:
        rows = _read_annotations(parts[name]) if name in parts else {}
        return {k: v for k, v in rows.items() if not scenarios or scenario_of(k) in scenarios}

    def passages(texts: dict[str, str]) -> list[Passage]:
        return [Passage(name, texts[name], _find(name, parts)) for name in sorted(texts)]

    official = {
        name: (label, split)
        for split, file in OFFICIAL_LABELS.items()
        for name, label in table(file).items()
    }
    return Gsl(
        passages({name: label for name, (label, _) in official.items()} | table(RAW_LABELS)),
        passages({name: text for file in SENTENCE_LABELS for name, text in table(file).items()}),
        official,
        table(THESIS_LABELS),
        _read_rate(parts[RATE_FILE]) if RATE_FILE in parts else RATE,
    )


def whole_frames(path: Path | None) -> list[Path]:
    """A passage's frames; none when a frame is missing between its first and its last."""
    files = frame_files(path) if path and path.is_dir() else []
    numbers = [int(re.sub(r"\D", "", file.stem) or 0) for file in files]
    return files if all(b == a + 1 for a, b in pairwise(numbers)) else []


def _read_annotations(path: Path) -> dict[str, str]:
    texts: dict[str, str] = {}
    rows = read_table(path, ["path", "text"], header=False)
    has_header = bool(rows) and not any(map(str.isdigit, rows[0]["path"]))
    for row in rows[has_header:]:
        if not (match := PASSAGE.fullmatch(row["path"].replace("\\", "/"))):
            raise row.error(
                f"{row['path']!r} names no clip; write police1_signer1_rep1_glosses/glosses0000"
            )
        if texts.setdefault(match[1], row["text"]) != row["text"]:
            raise row.error(f"{match[1]} has another label on an earlier line; keep one")
    return texts


def _find(name: str, parts: dict[str, Path]) -> Path | None:
    folder, passage = name.split("/")
    if folder not in parts:
        return None
    return next(
        (p for p in (parts[folder] / (passage + s) for s in ("", ".pkl")) if p.exists()), None
    )


def _read_rate(path: Path) -> float:
    with reading(path, "a frame rate", "write one number, such as 30"):
        rate = float(path.read_text(encoding="utf-8-sig"))
        if not 0 < rate < math.inf:
            raise ValueError(rate)
    return rate
