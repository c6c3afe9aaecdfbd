"""Signs made up at random, as exact skeletons: classes without end, and all with a body."""

from dataclasses import replace

import numpy as np

from gesture2vec.corpora.demo.signers import Signer, random_signer
from gesture2vec.corpora.demo.signs import Sign, pick, random_sign
from gesture2vec.corpora.demo.synthetic import perform_script
from gesture2vec.corpora.demo.vocabulary import FIDGETS, UNSEEN
from gesture2vec.skeleton import Clip, Event, Sample

# People who command a machine move their whole arm, far more than signers do.
REACHES = (1.0, 1.0, 2.2, 3.0)


def invented_signs(classes: int, takes: int, seed: int = 0) -> list[Sample]:
    """Isolated clips, each by a new signer, half of them with the way there and back."""
    rng = np.random.default_rng([seed, 0])
    samples = []
    for number in range(classes):
        sign, reach, backwards = _new_sign(rng), pick(rng, REACHES), rng.random() < 0.5
        for take in range(takes):
            script: list[Sign | float] = [0.0, sign, 0.0] if take % 2 else [sign]
            clip, _ = perform_script(script, _signer(rng, reach), rng)
            if backwards:
                clip = Clip(clip.points[::-1], clip.time)
            samples.append(Sample(f"invented-{number}-{take}", clip, f"invented-{number}"))
    return samples


def invented_recordings(count: int, seed: int = 0) -> list[Sample]:
    """Recordings of signs and held poses, with and without rest between them, and of fidgeting."""
    rng = np.random.default_rng([seed, 1])
    return [_recording(f"invented-recording-{number}", rng) for number in range(count)]


def _recording(name: str, rng: np.random.Generator) -> Sample:
    rests, poses = rng.random(), pick(rng, (0.0, 0.2, 0.8))
    script: list[Sign | float] = [rng.uniform(0.1, 2)]
    for _ in range(6):
        sign = _new_sign(rng)
        if rng.random() < poses:
            sign = replace(sign, path="still", turn="none", end_shape=None, repetitions=1)
        if sign.is_pose or rng.random() < 0.1:
            sign = replace(sign, hold=rng.exponential(0.6))
        script.append(sign)
        if rng.random() < rests:
            script.append(rng.exponential(0.8))
            if rng.random() < 0.15:
                script += [pick(rng, FIDGETS), rng.exponential(0.5)]
    signer = _signer(rng, pick(rng, REACHES))
    clip, spans = perform_script([*script, 0.5], signer, rng)
    made = [step for step in script if isinstance(step, Sign)]
    segments = [Event(e.start, e.end) for e, s in zip(spans, made, strict=True) if s not in FIDGETS]
    return Sample(name, clip, segments=tuple(segments))


def _new_sign(rng: np.random.Generator) -> Sign:
    """Never one of the demo's unseen gestures, on which models are scored."""
    while (sign := random_sign(rng)) in UNSEEN.values():
        pass
    return sign


def _signer(rng: np.random.Generator, reach: float) -> Signer:
    signer = random_signer(rng)
    return replace(
        signer,
        reach=signer.reach * reach,
        speed=signer.speed * rng.uniform(0.75, 1.1),
        rest_height=rng.uniform(0.42, 0.68),
    )
