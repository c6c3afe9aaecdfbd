"""The demo's sentences, and the clips cut from them, as GSL's files and folders."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from gesture2vec.corpora.demo.drawing import draw_clip
from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.signs import pick
from gesture2vec.corpora.demo.synthetic import RATE
from gesture2vec.corpora.demo.takes import Take, seeded, take
from gesture2vec.corpora.demo.vocabulary import MISSPELLINGS
from gesture2vec.formats.tables import format_table

SCENARIO = "health1"
OFFICIAL_TEST_SIGNER = 3
SIGNS_A_SENTENCE = 4
# The truth that GSL lacks, in frames with the end exclusive. Only checks may read it.
BOUNDARIES = "true_boundaries.csv"


def sentences(signer: int, repetition: int, glosses: Sequence[str]) -> list[Take]:
    """One recording: each gloss once, in sentences of a random order."""
    folder = f"{SCENARIO}_signer{signer}_rep{repetition}_sentences"
    order = seeded(folder).permutation(glosses)
    groups = np.array_split(order, max(len(order) // SIGNS_A_SENTENCE, 1))
    return [
        take(f"{folder}/sentences{number:04}", signer, [0.0, *map(str, group), 0.0])
        for number, group in enumerate(groups)
    ]


def write_frames(folder: Path, recording: list[Take]) -> None:
    """Draw a recording's sentences, and copy each sign's frames to its isolated clip."""
    pictures = {}
    for sentence in recording:
        drawn = draw_clip(sentence.clip, numbered_signer(sentence.signer))
        pictures[sentence.name] = [_jpeg(picture) for picture in drawn]
        _write_sequence(folder / "GSL_continuous" / sentence.name, pictures[sentence.name])
    for clip, _, sentence, frames in _clips(recording):
        _write_sequence(folder / "GSL_isol" / clip, pictures[sentence.name][frames])


def write_annotations(folder: Path, recordings: list[list[Take]]) -> None:
    """The official split's tidy labels, the labels as first typed, the rate and the truth."""
    lines: dict[str, list[str]] = defaultdict(list, {"frame_rate.txt": [str(RATE)]})
    boundaries = []
    for recording in recordings:
        split = "test" if recording[0].signer == OFFICIAL_TEST_SIGNER else "train"
        for sentence in recording:
            glosses = " ".join(str(event.label) for event in sentence.events)
            table = f"GSL_split/GSL_continuous/gsl_split_SI_{split}.csv"
            lines[table].append(f"{SCENARIO}/{sentence.name}|{glosses}")
        for clip, gloss, sentence, frames in _clips(recording):
            lines[f"GSL_split/GSL_isolated/{split}_greek_iso.csv"].append(f"{clip}|{gloss}")
            lines["raw_isolated.csv"].append(f"{clip}|{_as_typed(gloss, clip)}")
            boundaries.append((clip, sentence.name, frames.start, frames.stop))
    lines[BOUNDARIES] = format_table(("clip", "sentence", "start", "end"), boundaries).splitlines()
    for name, content in lines.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("\n".join(content) + "\n", encoding="utf-8", newline="")


def _clips(recording: list[Take]) -> Iterator[tuple[str, str, Take, slice]]:
    """Each clip's path, gloss, sentence and frames. Numbers run on through the sentences."""
    signs = [(sentence, event) for sentence in recording for event in sentence.events]
    for number, (sentence, event) in enumerate(signs):
        folder = sentence.name.partition("_sentences/")[0]
        frames = slice(round(event.start * RATE), round(event.end * RATE))
        yield f"{folder}_glosses/glosses{number:04}", str(event.label), sentence, frames


def _as_typed(gloss: str, clip: str) -> str:
    return pick(seeded(clip), (gloss, gloss, *MISSPELLINGS.get(gloss, ())))


def _jpeg(picture: np.ndarray) -> bytes:
    bgr = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def _write_sequence(folder: Path, pictures: list[bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, picture in enumerate(pictures):
        (folder / f"frame_{number:04}.jpg").write_bytes(picture)
