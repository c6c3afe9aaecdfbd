"""Gestures defined in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gesture2vec.errors import InputError
from gesture2vec.recognition.model import Model
from gesture2vec.skeleton import Clip
from gesture2vec.zeroshot.sentences import embed_sentences

LONGEST_TEXT = 2000


@dataclass(frozen=True)
class Description:
    """A sentence with its vector, which is kept so that recognising needs no text model."""

    text: str
    sentence_model: str
    vector: NDArray[np.float32]


def read_description(model: Model, text: str) -> Description:
    """Turn a sentence into what the model's text head takes."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"a description has more than {LONGEST_TEXT} characters; shorten it")
    name = model.text_head.config.sentence_model
    return Description(text, name, embed_sentences([text], name)[0])


def readable_by(model: Model, description: Description) -> Description:
    """The description as it is, or read again if `model` takes other sentence vectors."""
    if description.sentence_model == model.text_head.config.sentence_model:
        return description
    return read_description(model, description.text)


def described_scores(
    model: Model, descriptions: Mapping[str, Sequence[Description]], clip: Clip
) -> dict[str, float]:
    """Each described gesture's score, by its best description."""
    if not (pairs := [(label, d.vector) for label, own in descriptions.items() for d in own]):
        return {}
    labels, vectors = zip(*pairs, strict=True)
    scores = dict.fromkeys(labels, 0.0)
    for label, score in zip(
        labels, model.text_head.scores([clip], np.stack(vectors))[0], strict=True
    ):
        scores[label] = max(scores[label], float(score))
    return scores


def describes_pose(model: Model, descriptions: Sequence[Description]) -> bool:
    """Whether any of the sentences says that the hands stay still."""
    head = model.text_head
    stated = head.stated(np.stack([description.vector for description in descriptions]))
    return bool(stated[:, head.config.facts.index("still")].max() > 0.5)
