import shutil
from pathlib import Path

import numpy as np
import pytest

from gesture2vec.formats.events import format_events
from gesture2vec.formats.skeleton_files import write_skeleton_file
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.recognition.model import SHIPPED
from gesture2vec.skeleton import Clip

NOBODY = Clip(np.full((20, 75, 3), np.nan), np.arange(20) / 15)


def counts(run, path):
    return {row["label"]: row["examples"] for row in run("gestures", path).records}


def test_a_folder_enrolled_twice_holds_each_example_once(run):
    assert run("enroll", "new/set.g2v", "examples").status == 0
    assert "wave/0: enrolled already" in run("enroll", "new/set.g2v", "examples").err
    assert counts(run, "new/set.g2v") == {"circle": 2, "clap": 2, "wave": 2}


def test_files_enrol_under_a_name_with_a_mirror_setting(run):
    files = ["examples/wave/0.parquet", "examples/clap/0.parquet"]
    result = run("enroll", "new.g2v", "--name", "007", *files, "--mirror", "False")
    assert (result.status, result.out) == (0, "")
    assert run("gestures", "new.g2v").records == [
        {"label": "007", "examples": 2, "descriptions": 0, "mirror": "false"}
    ]
    run("enroll", "new.g2v", "--name", "007", "--mirror", "true")
    assert GestureSet.load("new.g2v").mirror("007") is True


def test_an_annotated_recording_enrols_its_segments(run, recording):
    Path("recording.eaf").write_text(format_events(recording.events, "eaf"))
    run("enroll", "new.g2v", "recording.parquet")
    assert counts(run, "new.g2v") == {"wave": 2, "circle": 2, "clap": 2}


def test_a_described_gesture_joins_the_recorded_ones(run):
    sentences = ["an open palm held up and still", "a flat hand faces forward"]
    result = run(
        "enroll", "mine.g2v", "--name", "stop", "--text", sentences[0], "--text", sentences[1]
    )
    assert result.status == 0, result.err
    assert counts(run, "mine.g2v") == {"wave": 2, "circle": 2, "clap": 2, "stop": 0}
    assert GestureSet.load("mine.g2v").descriptions("stop") == sentences


def test_a_counter_example_silences_what_it_shows(run):
    run("enroll", "new.g2v", "--name", "wave", "examples/wave")
    run("gestures", "new.g2v", "--sensitivity", "0.99")
    assert run("recognize", "new.g2v", "examples/wave/0.parquet").labels == ["wave"]
    run("enroll", "new.g2v", "--ignore", "examples/circle", "examples/clap")
    assert "sensitivity 0.99, 4 counter-examples" in run("gestures", "new.g2v").err
    assert run("recognize", "new.g2v", "examples/circle/0.parquet").labels == []


def test_useless_examples_are_named_and_the_rest_are_enrolled(run):
    write_skeleton_file(Path("examples/wave/nobody.parquet"), NOBODY)
    Path("examples/wave/empty.mp4").touch()
    result = run("enroll", "new.g2v", "examples")
    assert "wave/nobody: no person" in result.err and "empty.mp4" in result.err
    assert counts(run, "new.g2v") == {"circle": 2, "clap": 2, "wave": 2}


def test_enrolment_says_when_two_gestures_are_alike(run):
    assert (
        "“wave” and “hello” look alike"
        in run("enroll", "mine.g2v", "--name", "hello", "examples/wave").err
    )


def test_gestures_are_removed_and_renamed(run):
    assert run("gestures", "mine.g2v", "--remove", "clap", "--rename", "wave", "=1+1").labels == [
        "=1+1",
        "circle",
    ]
    assert run("gestures", "mine.g2v", "--format", "csv").out.splitlines()[1] == "'=1+1,2,0,auto"
    run("gestures", "mine.g2v", "--rename", "circle", "\x1b[2Jx")
    assert run("gestures", "mine.g2v", "--format", "table").out.splitlines()[2].split() == [
        "[2Jx",
        "2",
        "0",
        "auto",
    ]


def test_one_example_description_or_counter_example_is_removed_by_its_listed_index(run):
    def listed(*arguments):
        records = run("gestures", "new.g2v", "--details", *arguments).records
        return [tuple(record.values()) for record in records]

    sentences = ["--text", "an open palm held up and still", "--text", "a flat hand faces forward"]
    run("enroll", "new.g2v", "--name", "wave", "examples/wave", *sentences)
    run("enroll", "new.g2v", "--ignore", "examples/clap")
    before, old = listed(), GestureSet.load("new.g2v")
    kinds = [("wave", "example"), ("wave", "description"), ("", "counter-example")]
    assert [row[:3] for row in before] == [(*kind, index) for kind in kinds for index in (0, 1)]

    listed("--remove-example", "wave", 0)
    listed("--remove-counter-example", 0)
    assert listed("--remove-description", "wave", -1)[1] == before[2]
    new = GestureSet.load("new.g2v")
    kept = [old.examples("wave")[1], old.counter_examples[1]]
    for clip, same in zip(new.examples("wave") + new.counter_examples, kept, strict=True):
        np.testing.assert_array_equal(clip.points, same.points)


def test_a_set_whose_model_has_moved_says_so_and_keeps_the_one_it_is_next_changed_with(run):
    shutil.copytree(SHIPPED / "starter-open", "trained")
    run("enroll", "new.g2v", "--name", "wave", "examples/wave", "--model", "trained")
    Path("trained").rename("moved")
    for command in ("recognize new.g2v recording.parquet", "enroll new.g2v examples"):
        assert "trained is not there; name" in run(*command.split()).refusal
    run("gestures", "new.g2v", "--model", "moved", "--sensitivity", "0.5")
    assert GestureSet.load("new.g2v").model.name == str(Path("moved").resolve())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("enroll mine.g2v", "nothing to enrol"),
        ("enroll mine.g2v examples typo.mp4", "typo.mp4: No such file"),
        ("enroll mine.g2v examples/wave", "give --name"),
        ("enroll mine.g2v --text open", "give its --name"),
        ("enroll mine.g2v --name x --ignore examples", "take no --name"),
        ("enroll mine.g2v --name x nobody.parquet", "nobody: no person"),
        ("enroll recording.parquet examples", "recording.parquet: cannot be read as a gesture set"),
        ("enroll examples mine.g2v", "examples: Is a directory"),
        ("gestures mine.g2v --remove wave --remove typo", "no gesture 'typo'"),
        ("gestures mine.g2v --rename wave clap", "'clap' already"),
        ("gestures mine.g2v --remove-example wave 2", "no example 2; there are 2, counted from 0"),
        ("gestures typo.g2v --remove wave", "typo.g2v: No such file"),
        ("recognize mine.g2v typo.mp4 --format csv", "typo.mp4: no such file"),
        ("recognize mine.g2v recording.parquet -o mine.g2v --format csv", "also an input"),
        ("recognize mine.g2v recording.parquet -o events.txt", "unknown format"),
        ("recognize mine.g2v recording.parquet --overlay out.txt", "unknown video format"),
        ("recognize mine.g2v examples --format vtt", "describes one recording"),
        ("recognize mine.g2v recording.parquet --model typo", "typo: no model here"),
        ("segment camera", "needs a whole recording"),
        ("cluster recording.parquet -o examples", "not empty"),
        ("extract examples -o examples", "would hide the recordings"),
        ("extract examples -o one.pose", "one clip, not 6"),
        ("extract examples -o mine.g2v", "mine.g2v: File exists"),
        ("demo examples", "not empty"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(run, here, arguments, message):
    def files():
        return {path: path.read_bytes() for path in here.rglob("[!.]*") if path.is_file()}

    write_skeleton_file(Path("nobody.parquet"), NOBODY)
    before = files()
    assert message in run(*arguments.split()).refusal
    assert files() == before
