import json
import shutil
import sys
from typing import NamedTuple

import pytest

from gesture2vec.cli.main import main
from gesture2vec.corpora.demo.takes import isolated, take
from gesture2vec.formats.skeleton_files import write_skeleton_file
from gesture2vec.recognition.gesture_set import GestureSet

LABELS = ("wave", "circle", "clap")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def labels(self):
        return [record["label"] for record in self.records]

    @property
    def refusal(self):
        """The one line of a command that refused its input."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self.err
        return self.err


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
def run(here, monkeypatch, capsys):
    """Runs the command in this process, which saves importing torch for each call."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["gesture2vec", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        return Result(exit.value.code or 0, *capsys.readouterr())

    return command
