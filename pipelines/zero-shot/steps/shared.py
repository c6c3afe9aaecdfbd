"""The zero-shot stages' params and files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from gesture2vec.corpora.descriptions import FILE_NAME, read_descriptions
from gesture2vec.evaluation.zero_shot import Results, Split, make_splits, score_split
from gesture2vec.formats.corpus import read_corpus
from stages import common

HOME = Path("pipelines/zero-shot")
PARAMS, OUT = HOME / "params.yaml", common.OUT / "zero-shot"
DESCRIPTIONS = OUT / FILE_NAME


def param(name: str, kind: Any = Any) -> Any:
    return TypeAdapter(kind).validate_python(common.read_yaml(PARAMS)[name])


def read_splits() -> list[Split]:
    return make_splits(
        read_corpus(OUT / "corpus"), read_descriptions(DESCRIPTIONS), param("corpus")
    )


def write_results(name: str, splits: Sequence[Split], scores: Iterable[Mapping[str, Any]]) -> None:
    """Score each split's matrices, one a method."""
    results: Results = defaultdict(list)
    for split, by_method in zip(splits, scores, strict=True):
        for method, matrix in by_method.items():
            results[method].append(score_split(matrix, split))
    common.write_json(OUT / f"{name}.json", results)
