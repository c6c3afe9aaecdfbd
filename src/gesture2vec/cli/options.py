"""The arguments and options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from gesture2vec.errors import InputError

if TYPE_CHECKING:
    from gesture2vec.recognition import model

# A few bad files in a batch are named and passed over; mostly bad ones are a mistake.
MAX_BAD_SHARE = 0.5
FORMAT_HELP = "By default a table on a terminal, and jsonl in a pipe."
VIDEO_SUFFIXES = (".mp4", ".mov", ".mkv", ".webm")


def _video_name(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in VIDEO_SUFFIXES:
        raise InputError(
            f"{path}: unknown video format; end the name in {', '.join(VIDEO_SUFFIXES)}"
        )
    return path


GestureFile = Annotated[Path, Argument(metavar="SET", help="A gesture set, such as mine.g2v.")]
Inputs = Annotated[
    list[Path],
    Argument(metavar="INPUT", help="Videos, skeleton files, folders of them, or corpora."),
]
Model = Annotated[
    str | None,
    Option(
        "--model", metavar="NAME|FOLDER", help="Another model than the starter or the set's own."
    ),
]
Format = Annotated[
    Literal["table", "jsonl", "csv", "vtt", "eaf"] | None,
    Option("--format", help=FORMAT_HELP),
]
Output = Annotated[
    Path | None,
    Option("--output", "-o", help="Write the events to this .jsonl, .csv, .vtt or .eaf file."),
]
Overlay = Annotated[
    Path | None,
    Option(
        callback=_video_name, help="Write a video with the skeleton and the events drawn on it."
    ),
]
Cuts = Annotated[Path | None, Option("--clips", help="Write one clip per event into this folder.")]
Sensitivity = Annotated[
    float | None, Option(min=0, max=1, help="From 0, which is strict, to 1. A new set has 0.5.")
]


def chosen_model(name: str | None) -> "model.Model | None":
    """The model that --model names. None leaves a gesture set with its own."""
    from gesture2vec.recognition.model import load_model

    return None if name is None else load_model(name)
