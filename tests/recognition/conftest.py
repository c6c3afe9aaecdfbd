import numpy as np
import pytest

import gesture2vec as g2v
from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.synthetic import perform_script
from gesture2vec.corpora.demo.vocabulary import UNSEEN


@pytest.fixture(scope="session")
def model():
    return g2v.load_model()


@pytest.fixture
def act():
    """Skeletons of the demo signer, who makes gestures by name and rests for seconds."""
    rng = np.random.default_rng(0)

    def act(*steps, signer=1, rate=30):
        script = [UNSEEN[step] if isinstance(step, str) else step for step in (0.6, *steps, 0.6)]
        return perform_script(script, numbered_signer(signer), rng, rate)[0]

    return act


@pytest.fixture
def enrolled(model, act):
    def enrolled(*labels, mirror="auto"):
        gestures = g2v.GestureSet(model)
        for label in labels:
            gestures.add(label, [act(label), act(label)], mirror=mirror)
        return gestures

    return enrolled
