"""What a user should know about their gestures before relying on them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gesture2vec.recognition.examples import shows_hands
from gesture2vec.recognition.matching import Gesture, Matcher

ENOUGH_EXAMPLES = 3
TOO_ALIKE = 0.8  # the mean score that one gesture's examples get as another gesture
LOOSE = 0.1  # agreement below which examples do not show one gesture


@dataclass(frozen=True)
class Advice:
    """One finding about the gestures in `labels`, as a sentence."""

    kind: Literal["alike", "no_hands", "inconsistent", "few_examples"]
    labels: tuple[str, ...]
    message: str


def advise(gestures: Mapping[str, Gesture], matcher: Matcher) -> Iterator[Advice]:
    """Findings, the gravest first."""
    if not matcher.labels:
        return
    scores = np.add.reduceat(matcher.scores(matcher.views[:, 0]), matcher.starts)
    scores /= matcher.sizes[:, None]
    for i, j in zip(*np.nonzero(np.triu(np.maximum(scores, scores.T) > TOO_ALIKE, 1)), strict=True):
        a, b = matcher.labels[i], matcher.labels[j]
        yield Advice("alike", (a, b), f"“{a}” and “{b}” look alike; change one of them")
    for label, agreement in zip(matcher.labels, matcher.agreement(), strict=True):
        examples = gestures[label].examples
        if blind := sum(not shows_hands(example.clip) for example in examples):
            message = f"no hand is seen in {blind} of {len(examples)} examples of “{label}”"
            yield Advice("no_hands", (label,), f"{message}, so only the arms count there")
        if agreement < LOOSE:
            message = f"the examples of “{label}” differ a lot; remove the odd one"
            yield Advice("inconsistent", (label,), message)
        if len(examples) < ENOUGH_EXAMPLES:
            message = f"“{label}” is more reliable with {ENOUGH_EXAMPLES} examples or more"
            yield Advice("few_examples", (label,), message)
