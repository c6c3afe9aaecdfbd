"""Results as JSON files, which is how the stages hand them to the report."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from gesture2vec.atomic import replacing
from gesture2vec.evaluation.similar import SimilarPair
from gesture2vec.metrics.accuracy import Classification

Result = TypeVar("Result")


@dataclass(frozen=True)
class TrainingResult:
    """One model's scores on held-out clips, if any, and its curves, with one value an epoch."""

    scores: Classification | None
    curves: dict[str, list[float]]
    minutes: float | None = None
    similar: list[SimilarPair] = field(default_factory=list)

    def summary(self) -> dict[str, float]:
        """The three accuracies."""
        names = ("top1", "top5", "macro") if self.scores else ()
        return {name: round(getattr(self.scores, name), 4) for name in names}


def save_result(path: Path, result: object) -> None:
    """Write a dataclass."""
    with replacing(path) as draft:
        draft.write_bytes(TypeAdapter(type(result)).dump_json(result))


def load_result(path: Path, kind: type[Result]) -> Result:
    """Read the dataclass that `save_result` wrote."""
    return TypeAdapter(kind).validate_json(path.read_bytes())
