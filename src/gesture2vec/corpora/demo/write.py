"""The demo's data sets as files. The same size always gives the same bytes."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from joblib import Parallel, delayed
from pydantic import Field

from gesture2vec.corpora.demo import gsl_layout
from gesture2vec.corpora.demo.drawing import draw_clip
from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.synthetic import RATE
from gesture2vec.corpora.demo.takes import Take, isolated, stream, take
from gesture2vec.corpora.demo.vocabulary import FIDGETS, GLOSSES, UNSEEN
from gesture2vec.formats.tables import format_table
from gesture2vec.formats.video import write_video
from gesture2vec.settings import Settings

# Both of GSL's held-out signers come early, so that even three recordings serve either split.
GSL_SIGNERS = (1, 7, 3, 2, 4, 5, 6)
# The unseen gestures and the streams have people of their own, whom no model was trained on.
FIRST_UNSEEN_SIGNER, FIRST_STREAM_SIGNER = 8, 101


class DemoSize(Settings):
    """How much to draw."""

    glosses: int = Field(default=len(GLOSSES), ge=2, le=len(GLOSSES))
    recordings: int = Field(default=10, ge=2, le=35, description="each holds every gloss once")
    gestures: int = Field(default=len(UNSEEN), ge=2, le=len(UNSEEN), description="unseen classes")
    clips: int = Field(default=6, ge=2, le=90, description="of each gesture, one a signer")
    streams: int = Field(default=4, ge=2, le=100, description="each holds every gesture once")


DEFAULT = DemoSize()
TINY = DemoSize(glosses=3, recordings=3, gestures=3, clips=5, streams=2)


def write_signs(folder: Path, size: DemoSize = DEFAULT) -> None:
    """The training corpus: sentences and the clips cut from them, in GSL's layout."""
    turns = [divmod(index, len(GSL_SIGNERS)) for index in range(size.recordings)]
    glosses = list(GLOSSES)[: size.glosses]
    recordings = [gsl_layout.sentences(GSL_SIGNERS[who], rep + 1, glosses) for rep, who in turns]
    Parallel(n_jobs=-1)(delayed(gsl_layout.write_frames)(folder, each) for each in recordings)
    gsl_layout.write_annotations(folder, recordings)


def write_unseen(folder: Path, size: DemoSize = DEFAULT) -> None:
    """Isolated gestures as `<label>/<file>.mp4`, with their signers in `clips.csv`."""
    takes = [
        isolated(f"{label}/signer{signer}", signer, label)
        for label in list(UNSEEN)[: size.gestures]
        for signer in range(FIRST_UNSEEN_SIGNER, FIRST_UNSEEN_SIGNER + size.clips)
    ]
    _write_videos(folder, takes)
    rows = [(each.name, each.events[0].label, f"signer{each.signer}") for each in takes]
    _write_table(folder / "clips.csv", ("clip", "label", "signer"), rows)


def write_streams(folder: Path, size: DemoSize = DEFAULT) -> None:
    """Continuous videos of the unseen gestures, half for tuning and half for testing."""
    labels = list(UNSEEN)[: size.gestures]
    takes = [stream(f"stream{n + 1}", FIRST_STREAM_SIGNER + n, labels) for n in range(size.streams)]
    _write_videos(folder, takes)
    rows = [
        (each.name, "", f"signer{each.signer}", "test" if index % 2 else "tune")
        for index, each in enumerate(takes)
    ]
    _write_table(folder / "clips.csv", ("clip", "label", "signer", "split"), rows)
    segments = [
        (each.name, event.label, round(event.start, 4), round(event.end, 4))
        for each in takes
        for event in each.events
    ]
    _write_table(folder / "segments.csv", ("clip", "label", "start", "end"), segments)


def write_examples(folder: Path) -> None:
    """A try-out: `gestures/<label>/` to enrol, and `recording.mp4` of someone else to recognise.

    The recording shows wave, swipe left, a scratch of the head, thumbs up and swipe right.
    """
    examples = [
        isolated(f"gestures/{label}/{signer}", signer, label, margin=0.6)
        for label in ("wave", "swipe left", "swipe right", "thumbs up")
        for signer in (2, 3)
    ]
    steps = (0.8, "wave", 0.8, "swipe left", 0.8, FIDGETS[0], 0.8, "thumbs up", 0.8, "swipe right")
    _write_videos(folder, [*examples, take("recording", 1, [*steps, 0.8])])


def write_take(path: Path, recording: Take) -> None:
    """Draw one take as a video."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_video(path, draw_clip(recording.clip, numbered_signer(recording.signer)), RATE)


def _write_videos(folder: Path, takes: list[Take]) -> None:
    Parallel(n_jobs=-1)(delayed(write_take)(folder / f"{each.name}.mp4", each) for each in takes)


def _write_table(
    path: Path, columns: Sequence[str], rows: Iterable[Sequence[str | float | None]]
) -> None:
    path.write_text(format_table(columns, rows), encoding="utf-8", newline="")
