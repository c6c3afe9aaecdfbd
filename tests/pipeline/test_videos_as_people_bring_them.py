"""However a video was filmed and saved, the commands and the pipeline give the same events."""

from contextlib import chdir
from pathlib import Path

import numpy as np
import pytest

from gesture2vec import GestureSet, InputError
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.skeleton.transforms import crop, points_at
from stages import download, skeletons
from stages.common import OUT
from tests.pipeline.conftest import check_out
from tests.pipeline.videos import CASES, SCRIPT, TIMES
from tests.pose.filming import film
from tests.pose.scenes import RIGHT, close_up, distances, middle_of, pictures, timed


def run_stages(project, folder):
    """The samples that the pipeline makes of a folder."""
    project.set(unseen=str(folder))
    with chdir(project.root):
        download.main("unseen")
        skeletons.main("unseen")
        return read_corpus(OUT / "skeletons/unseen")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("brought") / "τα βίντεο"


@pytest.fixture(scope="module")
def videos(folder):
    """Each case's video, in a folder that makes the case its label."""
    paths = {}
    for case, save in CASES.items():
        (place := folder / case.replace(":", " to ")).mkdir(parents=True)
        (place / "Thumbs.db").write_bytes(bytes(64))
        paths[case] = save(place)
    (folder / ".DS_Store").write_bytes(bytes(64))
    return paths


@pytest.fixture(scope="module")
def extracted(folder, videos):
    """Each case's skeleton, from one batch."""
    clips = {s.label: s.clip for s in run_stages(check_out(folder.parent / "project"), folder)}
    assert len(clips) == len(videos)
    return {case: clips[path.parent.name] for case, path in videos.items()}


@pytest.fixture(scope="module")
def gestures(folder, extracted):
    gestures = GestureSet()
    for event in SCRIPT.events:
        gestures.add(event.label, [crop(extracted["clean"], event.start - 0.2, event.end + 0.2)])
    gestures.save(folder.parent / "mine.g2v")
    return gestures


def hand_in_shoulder_widths(clip, times):
    points = points_at(clip, times)
    neck, width = points[:, 11:13].mean(axis=1), distances(points[:, 11], points[:, 12]).mean()
    return (points[:, RIGHT] - neck[:, None]) / width


@pytest.mark.parametrize("case", CASES)
def test_the_pipeline_gives_the_clean_clips_movement_and_events(case, extracted, gestures):
    clip, clean = extracted[case], extracted["clean"]
    assert clip.end == pytest.approx(clean.end, abs=0.15)
    times = np.concatenate([np.linspace(e.start, e.end, 8) for e in SCRIPT.events])
    apart = distances(*(hand_in_shoulder_widths(each, times) for each in (clip, clean)))
    assert np.isfinite(apart).mean() > 0.9
    assert np.nanmedian(apart) < 0.025

    found, expected = gestures.recognize(clip), gestures.recognize(clean)
    assert [e.label for e in found] == ["stop", "thumbs up"]
    for event, same in zip(found, expected, strict=True):
        assert (event.start, event.end) == pytest.approx((same.start, same.end), abs=0.25)


@pytest.mark.parametrize("case", CASES)
def test_the_command_gives_a_video_alone_the_events_it_has_in_the_batch(
    case, run, folder, videos, extracted, gestures
):
    records = run("recognize", folder.parent / "mine.g2v", videos[case]).records
    expected = gestures.recognize(extracted[case])
    assert [(r["label"], r["start"], r["end"]) for r in records] == [
        (e.label, round(e.start, 4), round(e.end, 4)) for e in expected
    ]


def test_frames_with_nobody_keep_their_rows(extracted):
    nobody = np.isnan(extracted["nobody at first"].points).all(axis=(1, 2))
    assert nobody.tolist() == (TIMES <= 0.1).tolist()


@pytest.fixture
def close_ups(fresh):
    """A folder with one good video, which shows a hand and no body."""
    truth = middle_of("peace", signer=4)
    frames = pictures(truth, 4, height=720)
    Path("signs/peace").mkdir(parents=True)
    film("signs/peace/good.mp4", timed(close_up(frames, truth.points[:, RIGHT])[0]))
    return Path("signs")


def test_a_close_up_gives_a_hand_that_can_be_enrolled(fresh, run, close_ups):
    [sample] = run_stages(fresh, close_ups)
    assert np.isfinite(sample.clip.points[:, RIGHT]).all()
    assert np.isnan(sample.clip.points[:, : RIGHT.start]).all()
    run("enroll", "mine.g2v", close_ups)
    [example] = GestureSet.load("mine.g2v").examples("peace")
    np.testing.assert_array_equal(example.points, sample.clip.points)


def test_bad_videos_are_named_and_counted_up_to_the_allowed_share(fresh, run, close_ups, capsys):
    good = (close_ups / "peace/good.mp4").read_bytes()
    bad = {"empty.mp4": b"", "cut.mp4": good[: len(good) // 2], "corrupt.MOV": good[::-1]}
    for name, content in bad.items():
        (close_ups / "peace" / name).write_bytes(content)

    fresh.set(workers=1)
    with pytest.raises(InputError, match="3 of 4 files are bad"):
        run_stages(fresh, close_ups)
    fresh.set(extraction={"max_bad_share": 0.75})
    capsys.readouterr()
    assert [sample.name for sample in run_stages(fresh, close_ups)] == ["peace/good"]
    assert fresh.read("metrics/skeletons/unseen.json")["unreadable"] == 3
    by_stage = capsys.readouterr().err

    command = ("extract", close_ups, "-o", "corpus", "--workers", 1)
    assert run(*command).status == 2
    by_command = run(*command, "--max-bad-share", 0.75).err
    assert len(read_corpus(Path("corpus"))) == 1
    assert all(name in said for name in (*bad, "3 of 4") for said in (by_stage, by_command))
