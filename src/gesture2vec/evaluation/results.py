"""What the report shows of one trained model."""

from dataclasses import dataclass, field

from gesture2vec.evaluation.similar import SimilarPair
from gesture2vec.metrics.accuracy import Classification


@dataclass(frozen=True)
class TrainingResult:
    """One model's scores on held-out clips, if any, and its curves by measure."""

    scores: Classification | None
    curves: dict[str, list[float]]
    minutes: float | None = None
    similar: list[SimilarPair] = field(default_factory=list)

    def summary(self) -> dict[str, float]:
        """The three accuracies."""
        names = ("top1", "top5", "macro") if self.scores else ()
        return {name: round(getattr(self.scores, name), 4) for name in names}
