"""A trained model, as applications use it."""

import hashlib
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gesture2vec.errors import InputError
from gesture2vec.fewshot.nearest import unit
from gesture2vec.networks.saved import CONFIG, load_labeller, load_parts, load_text_head
from gesture2vec.networks.text_head import TextHead
from gesture2vec.segmentation.labelling import LONGEST_STEP, find_events
from gesture2vec.skeleton import Clip, Event

SHIPPED = Path(__file__).parent.parent / "models"
STARTER, STARTER_OPEN = "starter", "starter-open"


class Model:
    """Finds gestures and embeds them. `load_model` makes one."""

    def __init__(self, folder: Path, name: str) -> None:
        parts = load_parts(folder)
        if parts.network is None:
            raise InputError(f"{folder}: this model has no network that embeds; name another one")
        self.name, self.network = name, parts.network
        # Neither of these depends on the embedding, so any serves a model that has none.
        self.labeller = parts.labeller or load_labeller(SHIPPED / STARTER_OPEN)
        self._text_head = parts.text_head
        self._config = (folder / CONFIG).read_bytes()

    @cached_property
    def text_head(self) -> TextHead:
        """Scores clips against descriptions."""
        return self._text_head or load_text_head(SHIPPED / STARTER_OPEN)

    @cached_property
    def fingerprint(self) -> str:
        """Differs between models whose embeddings differ."""
        return hashlib.sha256(self._config).hexdigest()

    def embed(self, clips: Iterable[Clip]) -> NDArray[np.float32]:
        """A unit vector for each clip, (clips, dimensions). Like gestures have a large cosine."""
        centred = self.network.infer(several(clips))[0] - self.network.centre.numpy()
        return unit(centred).astype(np.float32)

    def segment(self, clip: Clip) -> list[Event]:
        """Where the gestures of a recording are, whichever they are."""
        return find_events(self.labeller, followable(clip))

    def __repr__(self) -> str:
        return f"Model({self.name!r})"


def load_model(name_or_folder: str | Path | None = None) -> Model:
    """The model `starter` (the default) or `starter-open`, or the one in a folder."""
    name = STARTER if name_or_folder is None else name_or_folder
    if name in (STARTER, STARTER_OPEN):
        return Model(SHIPPED / name, str(name))
    folder = Path(name)
    if not (folder / CONFIG).is_file():
        raise InputError(
            f"{folder}: no model here; give {STARTER}, {STARTER_OPEN} or a folder with a {CONFIG}"
        )
    return Model(folder, str(folder.resolve()))


def as_clip(given: object) -> Clip:
    """What a caller gave, if it is a clip and not, say, a file's name or bare points."""
    if not isinstance(given, Clip):
        raise InputError(
            f"expected a Clip, got {type(given).__name__}; "
            "make one with gesture2vec.read(path) or gesture2vec.Clip(points, time)"
        )
    return given


def several(clips: Iterable[Clip]) -> list[Clip]:
    """The clips that a caller gave, where one alone will do."""
    return [as_clip(clip) for clip in (clips if isinstance(clips, Iterable) else [clips])]


def followable(recording: Clip) -> Clip:
    """The recording, unless no two of its frames can be joined, which would give no events."""
    steps = np.diff(as_clip(recording).time)
    if len(steps) > 1 and steps.min() > LONGEST_STEP:
        raise InputError(
            f"frames are {recording.frame_seconds:.3g} s apart; give time in seconds, "
            f"at {1 / LONGEST_STEP:.0f} frames a second or more"
        )
    return recording
