"""The gesture set behind the studio. Its file is the only state, shared with any other writer."""

import secrets
from collections import OrderedDict
from pathlib import Path
from threading import Lock

from gesture2vec.errors import InputError
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.recognition.model import load_model
from gesture2vec.skeleton import Clip
from gesture2vec.studio.edits import Change, find_example
from gesture2vec.studio.views import Json, gestures_view

MOST_OFFERS = 200


class Library:
    """Saves each change at once. `gestures` is replaced and never changed, so threads share it."""

    def __init__(self, path: Path, model: str | Path | None = None) -> None:
        self._path = path
        self._model = None if model is None else load_model(model)
        self._offers: OrderedDict[str, Change] = OrderedDict()
        self._reading = Lock()
        self._view: Json = {}
        if not path.exists():
            self._edit(lambda _: None)  # a folder that cannot be written shows before any recording
        self._load()

    def view(self) -> Json:
        """The set as it is on disk; or as it last was, with the problem of reading it now."""
        with self._reading:
            if self._version != self._version_on_disk():
                try:
                    self._load()
                except InputError as problem:
                    self._view = self._view | {"problem": str(problem)}
            return self._view

    def example(self, id: str) -> Clip:
        """The example or counter-example that the view names by `id`."""
        gestures = self.gestures
        examples = [clip for label in gestures for clip in gestures.examples(label)]
        return find_example(examples + gestures.counter_examples, id)[1]

    def apply(self, change: Change) -> str | None:
        """Make a change and save it. Returns an offer to undo it, if it can be undone."""
        undo = self._edit(change)
        self.view()
        return self.offer(undo) if undo else None

    def offer(self, change: Change) -> str:
        """Keep a change that the page may ask for later, by the id that this returns."""
        self._offers[id := secrets.token_hex(8)] = change
        if len(self._offers) > MOST_OFFERS:
            self._offers.popitem(last=False)
        return id

    def accept(self, id: str) -> str | None:
        """Apply an offered change, once."""
        if (change := self._offers.pop(id, None)) is None:
            raise InputError("that is done already, or too long ago to do now")
        try:
            return self.apply(change)
        except InputError:
            self._offers[id] = change
            raise

    def _edit(self, change: Change) -> Change | None:
        try:
            with GestureSet.editing(self._path, self._model) as gestures:
                return change(gestures)
        except OSError as error:
            raise InputError(
                f"{self._path}: not saved ({error.strerror}); check the folder and the free space"
            ) from error

    def _load(self) -> None:
        self._version = self._version_on_disk()
        self.gestures = GestureSet.load(self._path, self._model)
        self._model = self.gestures.model
        self._view = gestures_view(self.gestures) | {"file": self._path.name}

    def _version_on_disk(self) -> tuple[int, ...]:
        try:
            status = self._path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_mtime_ns, status.st_size
