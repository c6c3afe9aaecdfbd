import shutil
from functools import partial

import pytest

from gesture2vec.corpora.demo.takes import isolated, take
from gesture2vec.formats.skeleton_files import write_skeleton_file
from gesture2vec.recognition.gesture_set import GestureSet
from tests.cli.running import run_command

LABELS = ("wave", "circle", "clap")


@pytest.fixture(scope="session")
def recording():
    """Exact skeletons of each gesture twice, by the signer whose examples are enrolled."""
    return take("recording", 1, [1.0, *(step for label in 2 * LABELS for step in (label, 1.0))])


@pytest.fixture(scope="session")
def prepared(tmp_path_factory, recording):
    folder = tmp_path_factory.mktemp("prepared")
    gestures = GestureSet()
    for label in LABELS:
        clips = [isolated(f"{label}/{n}", n, label, margin=0.6).clip for n in (1, 2)]
        gestures.add(label, clips)
        for number, clip in enumerate(clips):
            write_skeleton_file(folder / "examples" / label / f"{number}.parquet", clip)
    gestures.save(folder / "mine.g2v")
    write_skeleton_file(folder / "recording.parquet", recording.clip)
    return folder


@pytest.fixture
def here(tmp_path, prepared, monkeypatch):
    """A working folder with examples/<label>/, their set mine.g2v, and recording.parquet."""
    folder = shutil.copytree(prepared, tmp_path / "δοκιμή 1")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run(here, capsys):
    return partial(run_command, capsys)
