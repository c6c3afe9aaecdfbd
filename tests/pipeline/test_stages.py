"""The stage scripts, called without DVC."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from gesture2vec.corpora.demo.takes import isolated, take
from gesture2vec.errors import InputError
from gesture2vec.formats.corpus import read_corpus, write_corpus
from gesture2vec.formats.skeleton_files import write_skeleton_file
from gesture2vec.networks.saved import load_network
from gesture2vec.skeleton import Sample
from gesture2vec.skeleton.known import OPENPOSE_67
from gesture2vec.skeleton.transforms import convert
from gesture2vec.training.classifier import Classification
from stages import (
    background,
    check,
    check_recipe,
    download,
    embed,
    few_shot,
    labeller,
    labels,
    score,
    score_labeller,
    segment,
    segment_search,
    skeletons,
    train,
)
from stages.common import CACHE, MODELS, OUT
from tests.cli.running import full_disk, posix
from tests.pipeline.conftest import ROOT


def clips(*names, signers=(1, 2)):
    return [
        Sample(f"{name}{n}", isolated(name, n, name).clip, name, f"signer{n}")
        for name in names
        for n in signers
    ]


def prepare():
    check_recipe.main()
    check.main()
    download.main("corpus")
    labels.main()
    skeletons.main("corpus")
    background.main()


@pytest.mark.parametrize("name", [path.stem for path in (ROOT / "recipes").glob("*.yaml")])
def test_every_recipe_is_valid(fresh, name):
    fresh.set(recipe=name)
    check_recipe.main()
    assert (OUT / "recipe.txt").read_text() == name


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tau": 0}, "tau is 0; it should be greater than 0"),
        ({"tau": "0,007"}, "tau is '0,007'"),
        ({"kappa": 1.5}, "kappa is 1.5"),
        ({"taw": 0.1}, "taw is no param"),
        ({"estimator": "mediapype"}, "estimator is 'mediapype'.*'openpose'"),
        ({"recipe": "compakt"}, "recipe is 'compakt'; use one of compact"),
        ({"demo": {"clips": 0}}, r"demo\.clips is 0"),
        ({"gsl": {"scenarios": ["kep6"]}}, r"gsl\.scenarios\.0 is 'kep6'"),
        ({"gsl": {"have": ["nowhere"]}}, r"gsl\.have names nowhere"),
        ({"corpus": []}, r"corpus is \[\]"),
        ({"corpus": ["demo", "gls"]}, "corpus names 'gls', which is no folder"),
        ({"unseen": "."}, "unseen names '.', which shares files with data"),
        ({"corpus": "stages", "streams": "./stages/"}, "streams .* shares files with corpus"),
    ],
)
def test_a_bad_param_is_refused_by_name(fresh, change, message):
    fresh.set(**change)
    with pytest.raises(InputError, match=message):
        check_recipe.main()
        check.main()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"training": {"epoks": 3}}, r"training\.epoks is no param"),
        ({"training_by_model": {"entropic": {"batch": 0}}}, r"entropic\.batch is 0"),
        ({"few_shot": {"ways": 1}}, r"few_shot\.ways is 1"),
    ],
)
def test_a_bad_recipe_value_is_refused_by_name(fresh, change, message):
    fresh.set("recipes/tiny.yaml", **change)
    with pytest.raises(InputError, match=message):
        check_recipe.main()


def test_one_model_trains_on_a_list_that_mixes_kinds_layouts_and_segments(fresh):
    flat = [replace(s, clip=convert(s.clip, OPENPOSE_67)) for s in clips("wave", "raise")]
    write_corpus(Path("flat"), flat)
    talk = take("talk", 3, [0.5, "swipe left", 0.5, "wave", 0.5])
    write_corpus(Path("talks"), [Sample("wave1", talk.clip, segments=talk.events)])
    for sample in clips("thumbs up"):
        write_skeleton_file(Path("plain/007") / f"{sample.name}.parquet", sample.clip)
    fresh.set(corpus=["flat", "talks", "plain"])
    prepare()
    train.main("background")
    labeller.main()

    network = load_network(OUT / "models/background")
    assert network.config.labels == ("007", "raise", "swipe left", "wave")
    held_out = [s for s in read_corpus(OUT / "skeletons/corpus") if s.split == "test"]
    assert (len(held_out), len({sample.signer for sample in held_out})) == (2, 1)
    assert {sample.split for sample in read_corpus(OUT / "background")} == {"train"}


def test_every_later_stage_takes_openposes_skeletons(fresh):
    talks = [take(f"talk{n}", n, [0.5, "swipe left", 0.5, "thumbs up", 0.5]) for n in (4, 5)]
    data = {
        "corpus": clips("wave", "raise"),
        "unseen": clips("swipe left", "thumbs up", signers=(3, 4, 5)),
        "streams": [Sample(talk.name, talk.clip, segments=talk.events) for talk in talks],
    }
    for branch, samples in data.items():
        for sample in samples:
            sample.clip.points[..., 2] = float("nan")
        write_corpus(Path(branch), [replace(s, clip=convert(s.clip, OPENPOSE_67)) for s in samples])
    fresh.set(**{branch: branch for branch in data})
    prepare()
    for branch in ("unseen", "streams"):
        download.main(branch)
        skeletons.main(branch)
    for model in MODELS:
        for stage in (train, embed, score):
            stage.main(model)
    for stage in (labeller, score_labeller, few_shot, segment_search, segment):
        stage.main()

    assert load_network(OUT / "models/standard").layout == OPENPOSE_67
    assert fresh.read("metrics/few_shot.json")["1_shot"]["DTW"] > 0.9
    assert fresh.read("metrics/segment.json")["motion_energy"]["f1"] > 0


def test_a_signer_on_both_sides_of_a_given_split_is_refused(fresh):
    first, second = clips("wave", "raise", signers=[1])
    write_corpus(Path("signs"), [replace(first, split="train"), replace(second, split="test")])
    fresh.set(corpus="signs")
    with pytest.raises(InputError, match="signs: signer 'signer1' is both"):
        prepare()


def test_a_lone_signers_corpus_is_split_by_clip_and_says_so(fresh, capsys):
    alone = [replace(s, signer="me") for s in clips("wave", "raise", signers=range(1, 7))]
    write_corpus(Path("signs"), alone)
    fresh.set(corpus="signs")
    prepare()
    assert fresh.read("metrics/labels.json")["signers_on_both_sides"] == 1
    assert "share signers" in capsys.readouterr().err


def test_an_unseen_class_that_was_trained_on_is_left_out_by_name(fresh, capsys):
    write_corpus(Path("signs"), clips("wave", "raise"))
    write_corpus(Path("new"), clips("wave", "clap", "circle", signers=(3, 4)))
    fresh.set(corpus="signs", unseen="new")
    fresh.set("recipes/tiny.yaml", training={"max_steps": 1})
    prepare()
    download.main("unseen")
    skeletons.main("unseen")
    for model in MODELS:
        train.main(model)
        embed.main(model)
    few_shot.main()
    assert "Left out, because the models were trained on them: wave." in capsys.readouterr().err


@posix
def test_a_disk_that_fills_during_training_keeps_the_last_checkpoint(fresh, monkeypatch, capsys):
    write_corpus(Path("signs"), clips("wave", "raise"))
    fresh.set(corpus="signs")
    fresh.set("recipes/tiny.yaml", training={"epochs": 3})
    prepare()
    train.main("standard")
    weights, checkpoints = OUT / "models/standard/model.safetensors", CACHE / "checkpoints"
    before = weights.read_bytes()

    def fill_after_the_first_checkpoint(_):
        if any(checkpoints.iterdir()):
            disk.enter_context(full_disk())
        return {}

    with ExitStack() as disk, monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Classification, "review", fill_after_the_first_checkpoint)
        train.main("standard")
    [kept] = checkpoints.iterdir()
    assert (len(torch.load(kept)["history"]), weights.read_bytes()) == (1, before)

    train.main("standard")
    assert "Resuming" in capsys.readouterr().out
    assert weights.read_bytes() == before


def test_the_thesis_recipe_trains_for_a_few_steps(fresh):
    write_corpus(Path("signs"), clips("wave", "raise"))
    fresh.set(corpus="signs", recipe="thesis", hold_out=0)
    # A clip costs seconds on a CPU, so the batch is two clips, in two parts.
    short = {"training": {"max_steps": 2}, "training_by_model": {"entropic": {"batch": 2}}}
    fresh.set("recipes/thesis.yaml", **short)
    prepare()
    train.main("entropic")

    network = load_network(OUT / "models/entropic")
    assert (network.dimensions, network.config.outputs) == (384, 350)
    torch.manual_seed(0)
    untrained = type(network)(network.config)
    assert all(weights.isfinite().all() for weights in network.parameters())
    assert 0 < (network.classifier.weight - untrained.classifier.weight).abs().max() < 1
