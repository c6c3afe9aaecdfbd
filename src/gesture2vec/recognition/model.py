"""A trained model, as applications use it."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gesture2vec.errors import InputError
from gesture2vec.fewshot.nearest import unit
from gesture2vec.networks.saved import CONFIG, load_labeller, load_parts, load_text_head
from gesture2vec.networks.text_head import TextHead
from gesture2vec.segmentation.labelling import find_events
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

    def embed(self, clips: Sequence[Clip]) -> NDArray[np.float32]:
        """A unit vector for each clip, (clips, dimensions). Like gestures have a large cosine."""
        centred = self.network.infer(clips)[0] - self.network.centre.numpy()
        return unit(centred).astype(np.float32)

    def segment(self, clip: Clip) -> list[Event]:
        """Where the gestures of a recording are, whichever they are."""
        return find_events(self.labeller, clip)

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
