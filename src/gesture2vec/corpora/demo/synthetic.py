"""Exact skeletons of the demo signer, with no drawing and no estimator."""

from collections.abc import Sequence

import numpy as np

from gesture2vec.corpora.demo.body import body_points
from gesture2vec.corpora.demo.hands import Array
from gesture2vec.corpora.demo.motion import rest, stroke, transition
from gesture2vec.corpora.demo.signers import Signer, random_signer
from gesture2vec.corpora.demo.signs import Sign, random_sign
from gesture2vec.skeleton import Clip, Event

__all__ = ["perform", "perform_script", "random_sign", "random_signer"]

RATE = 15
# A sign to make, or seconds to rest.
Script = Sequence[Sign | float]


def perform(sign: Sign, signer: Signer, rng: np.random.Generator, rate: float = RATE) -> Clip:
    """One performance of a sign, tightly cut: the hands are in place from the first frame on."""
    return _film(stroke(sign, signer, rng, rate), signer, rng, rate)


def perform_script(
    script: Script, signer: Signer, rng: np.random.Generator, rate: float = RATE
) -> tuple[Clip, list[Event]]:
    """A continuous recording, and the span of each sign without the way there and back.

    `[0.5, wave, 0.5]` raises the hand, waves and lowers it. Two signs in a row follow each other
    with no rest between.
    """
    pieces: list[Array] = []
    spans, frames = [], 0
    for step in script:
        if isinstance(step, Sign):
            piece = stroke(step, signer, rng, rate)
        else:
            piece = rest(signer, max(round(step * rate), 1))
        if pieces:
            pieces.append(transition(pieces[-1][-1], piece[0], signer, rate))
            frames += len(pieces[-1])
        if isinstance(step, Sign):
            spans.append(Event(frames / rate, (frames + len(piece)) / rate))
        pieces.append(piece)
        frames += len(piece)
    return _film(np.concatenate(pieces), signer, rng, rate), spans


def _film(movement: Array, signer: Signer, rng: np.random.Generator, rate: float) -> Clip:
    time = np.arange(len(movement)) / rate
    return Clip(body_points(movement, time, signer, rng), time)
