"""The zero-shot protocol: what a method may learn from in each split, and how it is scored."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from gesture2vec.corpora.checks import refuse, shared_signers
from gesture2vec.corpora.descriptions import Descriptions
from gesture2vec.corpora.gestures import HELD_OUT
from gesture2vec.errors import InputError
from gesture2vec.metrics.accuracy import top_k_accuracy
from gesture2vec.metrics.harmonic import harmonic_mean
from gesture2vec.skeleton import Sample


@dataclass(frozen=True)
class Split:
    """One choice of unseen classes.

    Attributes:
        train: the training people's clips of the seen classes.
        pretrain: what the visual encoder learns from. It is the training people's clips of the
            undescribed classes, as in the paper, or `train` when there are none.
        test: the other people's clips of the seen and unseen classes.
    """

    seen: list[str]
    unseen: list[str]
    train: list[Sample]
    pretrain: list[Sample]
    test: list[Sample]

    @property
    def classes(self) -> list[str]:
        """The order of a method's columns."""
        return self.seen + self.unseen


@dataclass(frozen=True)
class ZeroShotScores:
    """`zsl` chooses among the unseen classes only. The others choose among all (GZSL)."""

    zsl: float
    seen: float
    unseen: float
    harmonic: float
    unseen_top5: float


# Each method's scores in each split.
Results = dict[str, list[ZeroShotScores]]


def make_splits(samples: Sequence[Sample], described: Descriptions, source: str) -> list[Split]:
    """The splits that `described` lists. `source` names the corpus in messages."""
    learned, scored = _divide(samples, source)
    if not described.unseen_splits:
        raise InputError(f"{source}: its descriptions have no unseen_splits; list some classes")
    for side, clips in (("training", learned), ("scoring", scored)):
        absent = sorted(described.descriptions.keys() - {sample.label for sample in clips})
        refuse(source, [f"described class {c!r} has no clips for {side}; add some" for c in absent])
    undescribed = [sample for sample in learned if sample.label not in described.descriptions]
    pretrain = undescribed if len({sample.label for sample in undescribed}) > 1 else []
    test = [sample for sample in scored if sample.label in described.descriptions]
    splits = []
    for unseen in described.unseen_splits:
        seen = [label for label in described.descriptions if label not in unseen]
        if len(unseen) < 2 or len(seen) < 3:
            raise InputError(
                f"{source}: a split needs 2 unseen and 3 seen classes; correct {unseen}"
            )
        train = [sample for sample in learned if sample.label in seen]
        splits.append(Split(seen, unseen, train, pretrain or train, test))
    return splits


def _divide(samples: Sequence[Sample], source: str) -> tuple[list[Sample], list[Sample]]:
    """By the corpus's own split, or else odd-numbered people for training and even for scoring."""
    if any(sample.split in HELD_OUT for sample in samples):
        refuse(source, shared_signers(samples))
        held = [sample.split in HELD_OUT for sample in samples]
    elif all(sample.signer for sample in samples):
        people = sorted({str(sample.signer) for sample in samples})
        written = [re.search(r"\d+$", person) for person in people]
        numbers = [int(n[0]) for n in written if n] if all(written) else range(1, len(people) + 1)
        even = {person for person, number in zip(people, numbers, strict=True) if number % 2 == 0}
        held = [sample.signer in even for sample in samples]
    else:
        raise InputError(f"{source}: nobody can be held out; give clips.csv signers or splits")
    sides = list(zip(samples, held, strict=True))
    return [s for s, out in sides if not out], [s for s, out in sides if out]


def positions(samples: Sequence[Sample], classes: list[str]) -> NDArray[np.int64]:
    """Each sample's class, as its position in `classes`."""
    return np.array([classes.index(str(sample.label)) for sample in samples], dtype=np.int64)


def score_split(scores: NDArray[np.floating], split: Split) -> ZeroShotScores:
    """Score a method's (test clips, classes) matrix."""
    targets, first = positions(split.test, split.classes), len(split.seen)
    new = targets >= first
    seen, unseen = (top_k_accuracy(scores[rows], targets[rows]) for rows in (~new, new))
    return ZeroShotScores(
        zsl=top_k_accuracy(scores[new, first:], targets[new] - first),
        seen=seen,
        unseen=unseen,
        harmonic=float(harmonic_mean(seen, unseen)),
        unseen_top5=top_k_accuracy(scores[new], targets[new], 5),
    )


def over_splits(scores: Sequence[ZeroShotScores]) -> dict[str, tuple[float, float]]:
    """Each figure's mean and standard deviation."""
    columns = {f.name: [getattr(each, f.name) for each in scores] for f in fields(ZeroShotScores)}
    ddof = min(len(scores) - 1, 1)
    return {name: (float(np.mean(v)), float(np.std(v, ddof=ddof))) for name, v in columns.items()}
