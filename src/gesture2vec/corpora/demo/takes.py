"""What each demo recording holds: who performs what, and when. Nothing is drawn here."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.signs import Sign, pick
from gesture2vec.corpora.demo.synthetic import perform_script
from gesture2vec.corpora.demo.vocabulary import FIDGETS, GLOSSES, UNSEEN
from gesture2vec.skeleton import Clip, Event
from gesture2vec.skeleton.transforms import crop

NAMED = GLOSSES | UNSEEN
# A sign's name, a movement that means nothing, or seconds to rest.
Step = str | Sign | float


@dataclass(frozen=True)
class Take:
    """One recording's exact skeleton and true events. The signer is a `numbered_signer`."""

    name: str
    signer: int
    clip: Clip
    events: tuple[Event, ...]


def seeded(name: str) -> np.random.Generator:
    """Randomness that depends on a name alone, so that no take depends on the others."""
    return np.random.default_rng(zlib.crc32(name.encode()))


def take(name: str, signer: int, steps: Sequence[Step]) -> Take:
    """The steps in one recording. Only named signs become events."""
    script = [NAMED[step] if isinstance(step, str) else step for step in steps]
    clip, spans = perform_script(script, numbered_signer(signer), seeded(name))
    moves = [step for step in steps if isinstance(step, str | Sign)]
    named = zip(spans, moves, strict=True)
    events = tuple(replace(span, label=move) for span, move in named if isinstance(move, str))
    return Take(name, signer, clip, events)


def isolated(name: str, signer: int, label: str, margin: float = 0.2) -> Take:
    """One gesture, with `margin` seconds of the way there and back."""
    whole = take(name, signer, [margin, label, margin])
    (event,) = whole.events
    clip = crop(whole.clip, event.start - margin, event.end + margin)
    start = float(clip.time[0])
    event = replace(event, start=event.start - start, end=event.end - start)
    return Take(name, signer, Clip(clip.points, clip.time - start), (event,))


def stream(name: str, signer: int, labels: Sequence[str]) -> Take:
    """The gestures in a random order, with rests and fidgets between most of them."""
    rng = seeded(f"order of {name}")
    steps: list[Step] = [0.6]
    for label in rng.permutation(labels):
        steps.append(str(label))
        if rng.random() < 0.8:
            steps.append(rng.uniform(0.2, 1.2))
            if rng.random() < 0.15:
                steps += [pick(rng, FIDGETS), 0.3]
    return take(name, signer, [*steps, 0.4])
