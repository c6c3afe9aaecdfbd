"""This pipeline's params, and the data that they name."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gesture2vec.formats.corpus import read_corpus
from gesture2vec.skeleton import Sample
from stages.common import read_yaml

OUT = Path("data/starter")


def param(name: str) -> Any:
    return read_yaml(Path(__file__).with_name("params.yaml"))[name]


def corpus(name: str) -> list[Sample]:
    return read_corpus(Path(param("data")) / "corpora" / name)


def split_by_class(name: str) -> tuple[list[Sample], list[Sample]]:
    """A corpus's clips to train on, and those of the classes that are held out."""
    # The same word is another sign in another language.
    samples = [replace(sample, label=f"{name}/{sample.label}") for sample in corpus(name)]
    labels, sizes = np.unique([str(sample.label) for sample in samples], return_counts=True)
    candidates = np.random.default_rng(0).permutation(labels[sizes >= 6])
    held_out = set(candidates[: param("held_out").get(name, 0)])
    return (
        [sample for sample in samples if sample.label not in held_out],
        [sample for sample in samples if sample.label in held_out],
    )
