"""The demo signer's exact skeletons, with descriptions from what generates each sign."""

import numpy as np
from pydantic import Field, NonNegativeInt

from gesture2vec.corpora.demo.descriptions import describe
from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.synthetic import perform, random_sign
from gesture2vec.corpora.demo.vocabulary import GLOSSES
from gesture2vec.corpora.descriptions import Descriptions
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Sample

ENGLISH = (
    "hello know me want please pain yes no never good okay water milk eat coffee telephone listen "
    "tomorrow later before morning name doctor house book paper end road work journey stamp help"
)


class DescribedDemoSize(Settings):
    """`undescribed` further signs train the visual encoder, as 80 of NTU's classes do."""

    described: int = Field(default=20, ge=6, le=len(GLOSSES))
    splits: int = Field(default=4, ge=2, le=16)
    undescribed: NonNegativeInt = 24
    signers: int = Field(default=8, ge=4)


def described_demo(size: DescribedDemoSize) -> tuple[list[Sample], Descriptions]:
    """One performance of each sign by each signer."""
    rng = np.random.default_rng(0)
    labels = list(GLOSSES)[: size.described]
    signs = {label: GLOSSES[label] for label in labels}
    signs |= {f"sign {number}": random_sign(rng) for number in range(size.undescribed)}
    samples = [
        Sample(f"{label}/{who}", perform(sign, numbered_signer(who), rng), label, f"signer{who}")
        for label, sign in signs.items()
        for who in range(1, size.signers + 1)
    ]
    return samples, Descriptions(
        descriptions={label: describe(GLOSSES[label]) for label in labels},
        unseen_splits=[labels[start :: size.splits] for start in range(size.splits)],
        names=dict(zip(labels, ENGLISH.split(), strict=False)),
    )
