"""The pipeline as users run it, on the tiny demo."""

import json
import os
import shutil
import signal
import time
from itertools import repeat

import pytest

from stages.common import MODELS
from tests.corpora.gsl.server import serving, tarred, zipped


def test_the_first_run_gives_every_result(finished):
    for model in MODELS:
        assert set(finished.read(f"metrics/train/{model}.json")) == {"top1", "top5", "macro"}
        assert (finished.root / f"reports/projector/{model}/projector_config.pbtxt").is_file()
        assert len((finished.root / f"reports/similar/{model}.csv").read_bytes().splitlines()) == 4
    few_shot = finished.read("metrics/few_shot.json")
    assert set(few_shot["1_shot"]) == set(few_shot["4_shot"]) == {*MODELS, "DTW"}
    assert few_shot["4_shot"]["DTW"] > 0.6  # chance is a third, so the estimator saw the signer
    methods = {*MODELS, "entropic_configured", "labeller", "motion_energy"}
    assert methods <= set(finished.read("metrics/segment.json"))
    assert finished.read("metrics/labels.json")["classes"] == 3
    assert finished.read("metrics/skeletons/corpus.json")["clips_in_sentences"] == 9
    assert "Drawn by the demo" in (finished.root / "reports/report.html").read_text("utf-8")


def test_a_fresh_clone_pulls_from_a_remote_and_redoes_no_work(project, tmp_path):
    project.run("dvc", "remote", "add", "--default", "store", str(tmp_path / "store"))
    project.run("dvc", "push")
    project.run("git", "commit", "--all", "--message", "Add a remote")
    project.run("git", "clone", ".", str(tmp_path / "clone"))
    clone = type(project)(tmp_path / "clone")
    clone.run("dvc", "pull")
    assert clone.stages_run("dvc", "repro") == set()
    assert clone.run("git", "status", "--porcelain") == ""


def test_a_new_tau_reruns_only_the_segment_scoring_and_the_report(project):
    assert project.stages_run("dvc", "exp", "run", "-S", "tau=1e-5") == {"segment", "report"}
    changed = json.loads(project.run("dvc", "metrics", "diff", "--json"))
    assert list(changed) == ["metrics/segment.json"]
    assert all("_configured" in name for name in changed["metrics/segment.json"])
    project.run("dvc", "plots", "show")
    assert "held_out_top1" in (project.root / "dvc_plots/index.html").read_text("utf-8")


def test_a_bad_param_stops_the_run_before_any_work(project):
    project.set(tau=2, hold_out=0.3)
    output = project.run("dvc", "repro", fails=True)
    assert "params.yaml: tau is 2" in output
    assert output.count("Running stage") == 1


def test_a_users_videos_are_converted_once_never_retrain_and_stay_out_of_git(project):
    videos = shutil.copytree(project.root / "data/out/download/unseen/demo", project.root / "ours")
    (videos / "clips.csv").unlink()
    first, *_, last = sorted(videos.rglob("*.mp4"))
    for video in set(videos.rglob("*.mp4")) - {first, last}:
        video.unlink()
    later = last.rename(project.root.parent / "later.mp4")
    command = ("dvc", "exp", "run", "skeletons@unseen", "train", "-S", "unseen=ours")
    assert project.stages_run(*command) == {"download@unseen", "skeletons@unseen"}

    later.rename(last.with_name("προσθήκη 1.mp4"))
    assert "ours: converted 1 of 2" in project.run(*command)
    assert ".mp4" not in project.run("git", "rev-list", "--all", "--objects")


@pytest.mark.skipif(os.name != "posix", reason="kills a process group")
def test_a_killed_training_resumes_under_repro_and_ends_with_the_same_weights(project):
    weights = project.root / "data/out/models/entropic/model.safetensors"
    checkpoints, before = project.root / "data/cache/checkpoints", weights.read_bytes()
    lock = project.read("dvc.lock")
    del lock["stages"]["train@entropic"]
    (project.root / "dvc.lock").write_text(json.dumps(lock))
    command = ("dvc", "repro", "--no-run-cache", "train@entropic")
    process = project.start(*command)
    while not list(checkpoints.glob("entropic-*.pt")) and process.poll() is None:
        time.sleep(0.005)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    assert not weights.exists()

    assert "Resuming" in project.run(*command)
    assert weights.read_bytes() == before
    assert not list(checkpoints.glob("entropic-*"))


def test_gsl_comes_from_a_server_and_a_bad_download_is_not_accepted(project):
    demo = project.root / "data/out/download/corpus/demo"
    corpus = project.root / "data/out/skeletons/corpus"
    tables = {path.name: path.read_bytes() for path in corpus.glob("*.csv")}

    def files(*patterns):
        found = [path for pattern in patterns for path in demo.glob(pattern)]
        return {path.relative_to(demo).as_posix(): path.read_bytes() for path in found}

    archives = {
        "GSL_split.zip": zipped(files("GSL_split/*/*.csv", "frame_rate.txt")),
        "GSL_isolated.tar.gz": tarred(files("GSL_isol/*/*/*.jpg")),
        "health1.zip": zipped(files("GSL_continuous/*/*/*.jpg")),
    }
    with serving(archives) as server:
        project.set(corpus="gsl", gsl={"scenarios": ["health1"], "have": [], **server.addresses})
        project.set(gsl={"folder": "data/gsl"})
        server.faults["health1.zip"] = repeat("corrupt")
        assert "wrong checksum" in project.run("dvc", "repro", "skeletons@corpus", fails=True)
        server.faults.clear()
        assert "download@corpus" in project.stages_run("dvc", "repro", "skeletons@corpus")
    assert {path.name: path.read_bytes() for path in corpus.glob("*.csv")} == tables
