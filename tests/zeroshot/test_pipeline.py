"""The whole zero-shot pipeline, tiny, with real language models."""

import shutil
import sys

import pytest

from tests.pipeline.conftest import ROOT, check_out

PARAMS = "pipelines/zero-shot/params.yaml"


@pytest.fixture
def project(tmp_path):
    project = check_out(tmp_path / "project")
    for folder in ("src", "pipelines"):
        shutil.copytree(ROOT / folder, project.root / folder)
    project.set(
        PARAMS,
        corpus="demo",
        descriptions=None,
        demo={"described": 6, "splits": 2, "undescribed": 4, "signers": 4},
        labels={"sentence_model": "sentence-transformers/all-MiniLM-L6-v2", "variants": 1},
        network={"encoder": {"kind": "stgcn", "channels": [8, 16]}},
        training={"epochs": 2},
        relation={"steps": 5},
        ours={"text_head": {"captions": 300, "epochs": 60}, "inner_folds": 4},
    )
    return project


def test_a_run_reports_every_method_beside_the_published_figures(project):
    project.run("git", "init")
    project.run("dvc", "repro", "pipelines/zero-shot/dvc.yaml")

    metrics = project.read("metrics/zero-shot.json")
    assert {"name", "descriptive", "multiple", "automatic", "noise", "ours"} < metrics.keys()
    assert metrics["ours"]["zsl"] > 0.7  # chance is a third
    for first, variant in project.read("data/out/zero-shot/texts.json")["automatic"].values():
        remaining = iter(variant.split())
        assert all(word in remaining for word in first.split())
        assert len(variant.split()) == len(first.split()) + 2
    page = (project.root / "reports/zero-shot.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("Table 4", "other data", "65.6", "demo signer"))


def test_a_mistyped_param_is_refused_by_name(project):
    project.set(PARAMS, relation={"stepz": 5})
    output = project.run(sys.executable, "-m", "pipelines.zero-shot.steps.check", fails=True)
    assert "relation.stepz is no param" in output
