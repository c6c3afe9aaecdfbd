"""dvc.yaml names the code that each stage runs, so that an edit reruns what it should."""

from pathlib import PurePosixPath

import grimp
import pytest
import yaml

from tests.pipeline.conftest import ROOT

STAGES = {
    name: stage.get("do", stage)
    for name, stage in yaml.safe_load((ROOT / "dvc.yaml").read_text("utf-8"))["stages"].items()
    if not name.startswith("check")
}
# These carry data or settings unchanged, so no result depends on how they do it.
PLUMBING = (
    *("stages.common", "stages.device", "gesture2vec.atomic", "gesture2vec.errors"),
    *("gesture2vec.settings", "gesture2vec.corpora.gsl.settings", "gesture2vec.formats.corpus"),
    *("gesture2vec.formats.guards", "gesture2vec.formats.tables"),
)
# A stage imports these for a name or a type, and runs nothing of theirs that makes its outs.
NOT_RUN = {
    "download": ("skeleton", "formats.pictures", "formats.timestamps"),
    "labels": ("skeleton", "corpora.extraction", "formats.video", "pose", "metrics.events"),
    "skeletons": ("metrics.events",),
    "background": ("metrics.events",),
    "train": ("metrics.events", "metrics.spans", "networks.labeller", "networks.text_head"),
    "labeller": ("metrics.events", "networks.network", "networks.text_head"),
    "embed": ("metrics", "segmentation.windows"),
    "few_shot": ("metrics.events", "metrics.spans", "segmentation.windows"),
    "segment_search": ("corpora.checks",),
    "segment": ("corpora.checks",),
    "report": (
        *("skeleton", "metrics", "fewshot", "segmentation"),
        *("evaluation.segmentation", "evaluation.few_shot_tables", "evaluation.few_shot"),
    ),
}


def within(module, packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def declared(stage):
    paths = [dep.replace("${lib}", "gesture2vec") for dep in STAGES[stage]["deps"]]
    code = [path for path in paths if path.startswith(("gesture2vec/", "stages/"))]
    return {".".join(PurePosixPath(path).with_suffix("").parts) for path in code}


@pytest.fixture(scope="module")
def imports():
    return grimp.build_graph(
        "gesture2vec", "stages", exclude_type_checking_imports=True, cache_dir=None
    )


def used(stage, imports):
    skipped = [*PLUMBING, *(f"gesture2vec.{name}" for name in NOT_RUN.get(stage, ()))]
    found, pending = set(), {f"stages.{stage}"}
    while pending:
        found.add(module := pending.pop())
        new = imports.find_modules_directly_imported_by(module) - found
        pending |= {other for other in new if not within(other, skipped)}
    return {module for module in found if not imports.find_children(module)}


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_depends_on_all_the_code_it_runs(stage, imports):
    assert not {module for module in used(stage, imports) if not within(module, declared(stage))}


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_depends_on_no_code_that_it_does_not_import(stage, imports):
    reached = {f"stages.{stage}", *imports.find_upstream_modules(f"stages.{stage}")}
    assert not {dep for dep in declared(stage) if not any(within(m, [dep]) for m in reached)}
