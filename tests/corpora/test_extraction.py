import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

from gesture2vec import InputError, read
from gesture2vec.corpora.extraction import extract
from gesture2vec.formats.skeleton_files import write_skeleton_file
from gesture2vec.formats.video import write_video
from gesture2vec.pose.estimators import EstimatorSettings
from tests.cli.running import full_disk, posix
from tests.pose.scenes import RATE, open_palm

SETTINGS = EstimatorSettings()


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """Short videos that all differ, each with the skeleton that it gives by itself."""
    folder = tmp_path_factory.mktemp("videos")
    for signer in (2, 3):
        for first in range(3):
            frames = open_palm(signer)[1][first : first + 4]
            write_video(folder / f"{signer} {first}.mp4", frames, RATE)
    return {video: read(video) for video in sorted(folder.iterdir())}


@pytest.fixture
def videos(alone):
    return list(alone)


def assert_same(clips, expected):
    assert list(clips) == list(expected)
    for video, clip in clips.items():
        np.testing.assert_array_equal(clip.points, expected[video].points)
        np.testing.assert_array_equal(clip.time, expected[video].time)


def kept(cache):
    return sorted(cache.glob("[0-9a-f]*.npz"))


def wait_for_first_result(cache):
    deadline = time.monotonic() + 120
    while not kept(cache) and time.monotonic() < deadline:
        time.sleep(0.005)


@pytest.mark.parametrize("workers", [1, 2])
def test_any_number_of_workers_gives_each_video_what_it_gives_alone(
    alone, videos, tmp_path, workers
):
    assert_same(extract(videos, SETTINGS, tmp_path, workers=workers).clips, alone)


def test_only_new_content_is_converted_and_stale_results_go(alone, videos, tmp_path):
    def converted(sources, settings=SETTINGS):
        return extract(sources, settings, tmp_path, workers=1).converted

    np.savez(tmp_path / "mine.npz")
    assert [converted(videos[:1]), converted(videos[:2]), converted(videos[:2])] == [1, 1, 0]
    renamed = Path(shutil.copy(videos[0], tmp_path / "renamed.mp4"))
    assert converted([renamed]) == 0
    shutil.copy(videos[2], renamed)
    assert converted([renamed]) == 1
    assert converted([renamed], EstimatorSettings(every_frame=True)) == 1
    assert len(kept(tmp_path)) == 1
    assert (tmp_path / "mine.npz").exists()


def test_a_damaged_result_is_made_again(alone, videos, tmp_path):
    extract(videos[:1], SETTINGS, tmp_path)
    (result,) = kept(tmp_path)
    result.write_bytes(result.read_bytes()[:500])
    assert_same(extract(videos[:1], SETTINGS, tmp_path).clips, {videos[0]: alone[videos[0]]})


def test_bad_videos_are_named_and_counted_and_the_rest_go_on(alone, videos, tmp_path, capsys):
    bad = [tmp_path / name for name in ("empty.mp4", "cut.mp4", "text.mov", "absent.mp4")]
    for path, content in zip(bad, (b"", videos[0].read_bytes()[:2000], b"text"), strict=False):
        path.write_bytes(content)
    write_skeleton_file(tmp_path / "ready.parquet", alone[videos[0]])
    good = [videos[0], tmp_path / "ready.parquet"]

    with pytest.raises(InputError, match=r"4 of 6 files are bad.*empty\.mp4"):
        extract(bad + good, SETTINGS, tmp_path / "cache", workers=2)
    capsys.readouterr()
    result = extract(bad + good, SETTINGS, tmp_path / "cache", workers=1, max_bad_share=0.7)
    assert (list(result.clips), list(result.failures), result.converted) == (good, bad, 0)
    said = capsys.readouterr().err
    assert all(str(path) in said for path in bad) and "4 of 6" in said


def test_a_missing_estimator_is_not_blamed_on_the_videos(videos, tmp_path):
    with pytest.raises(InputError, match=r"^pyopenpose is not installed"):
        extract(videos, EstimatorSettings(name="openpose"), tmp_path, workers=2, max_bad_share=1)


@posix
def test_a_full_disk_keeps_what_was_done(alone, videos, tmp_path):
    write_video(longer := tmp_path / "longer.mp4", 2 * open_palm()[1], RATE)
    sources, cache = [videos[0], longer], tmp_path / "cache"
    with full_disk(), pytest.raises(InputError, match="make room and run again"):
        extract(sources, SETTINGS, cache, workers=1)
    assert len(list(cache.iterdir())) == 1
    again = extract(sources, SETTINGS, cache, workers=1)
    assert (again.converted, list(again.clips)) == (1, sources)


def test_a_killed_run_leaves_no_worker_and_the_next_continues(alone, videos, tmp_path):
    script = (
        "import sys; from gesture2vec.corpora.extraction import *\n"
        "cache, *videos = map(Path, sys.argv[1:])\n"
        "extract(videos, EstimatorSettings(), cache, workers=2)"
    )
    run = psutil.Popen([sys.executable, "-c", script, tmp_path, *videos], stderr=subprocess.DEVNULL)
    wait_for_first_result(tmp_path)
    workers = run.children()
    run.kill()
    run.wait()
    done = len(kept(tmp_path))

    again = extract(videos, SETTINGS, tmp_path, workers=1)
    assert done > 0 and again.converted == len(videos) - done
    assert_same(again.clips, alone)
    assert not list(tmp_path.glob(".draft*"))
    left = psutil.wait_procs(workers, timeout=5)[1]
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)


def test_a_cluster_that_loses_a_worker_gives_the_local_result(alone, videos, tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    killed = []

    def kill_a_busy_worker():
        wait_for_first_result(tmp_path)
        busy = next(w for w in list(cluster.scheduler.workers.values()) if w.processing)
        psutil.Process(busy.pid).kill()
        killed.append(len(kept(tmp_path)))

    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        killer = threading.Thread(target=kill_a_busy_worker)
        killer.start()
        result = extract(videos, SETTINGS, tmp_path, cluster=cluster.scheduler_address)
        killer.join()
    assert 0 < killed[0] < len(videos)
    assert_same(result.clips, alone)
