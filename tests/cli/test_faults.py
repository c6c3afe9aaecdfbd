import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from gesture2vec.formats.corpus import read_corpus
from gesture2vec.pose.download import FOLDER_VARIABLE
from gesture2vec.recognition.model import SHIPPED
from tests.cli.running import full_disk, posix, run_command
from tests.pose.filming import film
from tests.pose.scenes import open_palm, timed

KILL_BEFORE_SYNC = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9)"


def start(*arguments, first="pass"):
    program = f"{first}\nfrom gesture2vec.cli.main import main\nmain()"
    return subprocess.Popen([sys.executable, "-c", program, *arguments])


def test_two_enrolments_at_once_both_land(run):
    # A slow disk makes each one's turn long enough to meet the other's.
    slow = "import os, time; os.fsync = lambda _: time.sleep(1.5)"
    both = [
        start("enroll", "new.g2v", "--name", name, f"examples/{name}", first=slow)
        for name in ("wave", "clap")
    ]
    assert [process.wait() for process in both] == [0, 0]
    assert sorted(run("gestures", "new.g2v").labels) == ["clap", "wave"]


@posix
def test_a_killed_enrolment_leaves_the_set_whole_and_unlocked(run):
    before, arguments = (
        Path("mine.g2v").read_bytes(),
        ("enroll", "mine.g2v", "--name", "x", "examples/wave"),
    )
    assert start(*arguments, first=KILL_BEFORE_SYNC).wait() == -signal.SIGKILL
    assert Path("mine.g2v").read_bytes() == before
    run(*arguments)
    assert run("gestures", "mine.g2v").labels == ["wave", "circle", "clap", "x"]


@posix
def test_a_killed_extraction_leaves_the_corpus_whole_and_the_next_one_tidies_up(run):
    run("extract", "recording.parquet", "-o", "corpus")
    assert (
        start("extract", "examples", "-o", "corpus", first=KILL_BEFORE_SYNC).wait()
        == -signal.SIGKILL
    )
    assert len(read_corpus(Path("corpus"))) == 1
    run("extract", "examples", "-o", "corpus")
    assert len(read_corpus(Path("corpus"))) == 7
    assert not list(Path("corpus").glob(".draft*"))


@posix
@pytest.mark.parametrize(
    "arguments",
    [
        "enroll mine.g2v --name x examples/wave",
        "extract examples -o corpus",
        "segment recording.parquet -o events.csv --overlay old.mp4",
    ],
)
def test_a_full_disk_gets_one_line_and_loses_nothing(run, here, arguments):
    def files():
        return {
            path: path.read_bytes()
            for path in here.rglob("*")
            if path.is_file() and path.suffix != ".lock" and path.name != ".lock"
        }

    run("extract", "recording.parquet", "-o", "corpus")
    run("segment", "recording.parquet", "-o", "events.csv")
    Path("old.mp4").write_text("an earlier overlay")
    before = files()
    with full_disk():
        assert "free space" in run(*arguments.split()).refusal
    assert files() == before
    assert run(*arguments.split()).status == 0


@posix
def test_what_is_past_a_limit_is_refused_within_a_small_memory(here, capfd, monkeypatch):
    small, huge = (np.zeros((side, side, 3), np.uint8) for side in (64, 8200))
    film("wide.mov", timed([huge]), "png", "rgb24")
    film("long.mkv", [(small, 0), (small, 13 * 3600)])
    with Path("big.pose").open("wb") as file:
        file.truncate(3 << 30)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # each thread's stack counts
    cap = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (600 << 20,) * 2)"
    inputs = ["wide.mov", "long.mkv", "big.pose"]
    assert start("extract", *inputs, "-o", "corpus", "--workers", "1", first=cap).wait() == 2
    said = capfd.readouterr().err.splitlines()
    for name, line, limit in zip(inputs, said, ("8192×8192", "12 hours", "2048 MB"), strict=False):
        assert name in line and limit in line
    assert "3 of 3 files are bad" in said[3]


@pytest.mark.parametrize("command", ["enroll new.g2v --name x", "recognize mine.g2v", "segment"])
def test_with_no_network_one_line_says_how_to_supply_mediapipes(run, here, monkeypatch, command):
    film("a.mp4", timed(open_palm()[1]))
    monkeypatch.setenv(FOLDER_VARIABLE, str(here / "networks"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert "run `pip download mediapipe" in run(*command.split(), "a.mp4").refusal


@pytest.mark.parametrize("kept", [0, 0.5, 0.999])
def test_a_cut_off_set_is_refused_by_name_and_left_alone(run, kept):
    whole = Path("mine.g2v").read_bytes()
    Path("mine.g2v").write_bytes(cut := whole[: int(kept * len(whole))])
    assert (
        "mine.g2v: cannot be read as a gesture set" in run("enroll", "mine.g2v", "examples").refusal
    )
    assert Path("mine.g2v").read_bytes() == cut


def test_a_camera_that_is_not_there_gets_one_line(here, capfd):
    assert "camera 97: gives no picture" in run_command(capfd, "recognize", "mine.g2v", 97).refusal


def test_a_newer_set_asks_for_an_upgrade(run):
    with Path("new.g2v").open("wb") as file:
        np.savez(file, manifest=json.dumps({"version": 99}).encode())
    assert "new.g2v: this gesture set is from a newer" in run("gestures", "new.g2v").refusal


def test_a_damaged_or_newer_model_is_refused_by_name(run):
    model = shutil.copytree(SHIPPED / "starter", Path("model"))
    weights = bytearray((model / "model.safetensors").read_bytes())
    weights[-100] ^= 1
    (model / "model.safetensors").write_bytes(weights)
    assert (
        "model.safetensors: damaged"
        in run("segment", "recording.parquet", "--model", model).refusal
    )
    (model / "config.json").write_text('{"version": 99}')
    assert "model: this model is from a newer" in run("export", "--model", model).refusal
