import pytest
from starlette.testclient import TestClient

from gesture2vec.corpora.demo.takes import isolated
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.studio.library import Library
from gesture2vec.studio.server import create_app


@pytest.fixture(scope="session")
def enrolled():
    gestures = GestureSet()
    for label in ("wave", "thumbs up"):
        gestures.add(label, [isolated(f"{label} {n}", n, label, margin=0.6).clip for n in (1, 2)])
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
