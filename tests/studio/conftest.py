from itertools import product

import pytest
from starlette.testclient import TestClient

from gesture2vec.corpora.demo.drawing import draw_clip
from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.takes import isolated
from gesture2vec.pose.tracker import Tracker
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.studio.library import Library
from gesture2vec.studio.server import create_app


@pytest.fixture(scope="session")
def enrolled():
    gestures = GestureSet()
    with Tracker() as tracker:
        for label, number in product(("wave", "thumbs up"), (1, 2)):
            truth = isolated(f"{label} {number}", number, label, margin=0.6).clip
            frames = zip(draw_clip(truth, numbered_signer(number)), truth.time, strict=True)
            gestures.add(label, [tracker.track(frames)])
    gestures.set_mirror("wave", False)
    return gestures


@pytest.fixture
def path(tmp_path, enrolled):
    enrolled.save(tmp_path / "mine.g2v")
    return tmp_path / "mine.g2v"


@pytest.fixture
def client(path):
    """The studio within this process, so no socket is opened."""
    app = create_app(Library(path))
    with TestClient(
        app, base_url="http://127.0.0.1:8765", headers={"host": "127.0.0.1:8765"}
    ) as client:
        yield client
