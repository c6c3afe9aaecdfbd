"""The paper's four ways to label a class, and its control (section 2.2)."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import NonNegativeInt, PositiveInt

from gesture2vec.corpora.descriptions import Descriptions
from gesture2vec.settings import Settings
from gesture2vec.zeroshot.sentences import embed_sentences, loading_text_model

# By mode, then by class.
LabelTexts = dict[str, dict[str, list[str]]]
LabelVectors = dict[str, dict[str, NDArray[np.float32]]]


class LabelSettings(Settings):
    """The models, and how many `variants` get how many `insertions` each."""

    sentence_model: str = "sentence-transformers/all-mpnet-base-v2"
    masked_model: str = "FacebookAI/roberta-base"
    variants: PositiveInt = 4
    insertions: PositiveInt = 2
    seed: NonNegativeInt = 0


def label_texts(described: Descriptions, settings: LabelSettings) -> LabelTexts:
    """Each class's labels in the four modes."""
    rng = np.random.default_rng(settings.seed)
    classes = described.descriptions.items()
    return {
        "name": {label: [described.name(label)] for label, _ in classes},
        "descriptive": {label: texts[:1] for label, texts in classes},
        "multiple": dict(classes),
        "automatic": {
            label: [first, *(insert_words(first, settings, rng) for _ in range(settings.variants))]
            for label, (first, *_) in classes
        },
    }


def label_vectors(texts: LabelTexts, settings: LabelSettings) -> LabelVectors:
    """The labels' embeddings, and the control: noise as large as the inserted words' effect."""
    vectors = {
        mode: {c: embed_sentences(own, settings.sentence_model) for c, own in by_class.items()}
        for mode, by_class in texts.items()
    }
    rng = np.random.default_rng(settings.seed)
    return vectors | {"noise": {c: _noisy(own, rng) for c, own in vectors["automatic"].items()}}


def insert_words(sentence: str, settings: LabelSettings, rng: np.random.Generator) -> str:
    """The sentence with words that a masked language model proposes, at random places."""
    fill, words = _fill_mask(settings.masked_model), sentence.split()
    for _ in range(settings.insertions):
        at = int(rng.integers(1, max(len(words), 2)))
        found = fill(" ".join([*words[:at], fill.tokenizer.mask_token, *words[at:]]), top_k=20)
        odds = {word: f["score"] for f in found if (word := f["token_str"].strip()).isalpha()}
        if odds:
            words.insert(
                at, rng.choice(list(odds), p=np.array([*odds.values()]) / sum(odds.values()))
            )
    return " ".join(words)


def _noisy(variants: NDArray[np.float32], rng: np.random.Generator) -> NDArray[np.float32]:
    spread = (variants - variants[0]).std(axis=1, keepdims=True)
    return variants[0] + spread * rng.standard_normal(variants.shape, dtype=np.float32)


@cache
def _fill_mask(name: str) -> Any:
    with loading_text_model(name):
        from transformers import pipeline

        return pipeline("fill-mask", name)
