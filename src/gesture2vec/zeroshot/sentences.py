"""Sentences to vectors, with Sentence-BERT. Each sentence is computed once and then kept."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from gesture2vec.errors import InputError


def embed_sentences(texts: Sequence[str], model_name: str) -> NDArray[np.float32]:
    """Each text's mean token vector at length one, (texts, dimensions).

    Args:
        model_name: a Sentence Transformers model on huggingface.co, or a folder that holds one.
    """
    if not texts or not all(text.strip() for text in texts):
        raise InputError("a description is empty; say what the hand does, in a sentence")
    with _store() as store:
        keys = {text: sha256(f"{model_name}\n{text}".encode()).hexdigest() for text in texts}
        query = "SELECT vector FROM known WHERE key = ?"
        rows = {text: store.execute(query, (key,)).fetchone() for text, key in keys.items()}
        vectors = {text: row[0] for text, row in rows.items() if row}
        if new := [text for text in keys if text not in vectors]:
            encoded = _model(model_name).encode(new, normalize_embeddings=True)
            vectors |= {text: row.tobytes() for text, row in zip(new, encoded, strict=True)}
            with store:
                entries = [(keys[text], vectors[text]) for text in new]
                store.executemany("INSERT OR REPLACE INTO known VALUES (?, ?)", entries)
    return np.stack([np.frombuffer(vectors[text], dtype=np.float32) for text in texts])


@contextmanager
def _store() -> Iterator[sqlite3.Connection]:
    """The vectors so far, under hashes, so that the cache holds nobody's words."""
    path = user_cache_path("gesture2vec", ensure_exists=True) / "sentences.sqlite"
    try:
        with closing(sqlite3.connect(path, timeout=60)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS known (key TEXT PRIMARY KEY, vector BLOB)")
            yield store
    except sqlite3.Error as error:
        raise InputError(f"{path}: {error}; it is only a cache, so delete it") from error


@contextmanager
def loading_text_model(name: str) -> Iterator[None]:
    """Import and load a Hugging Face model in this block: no telemetry, and one line on failure."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        from transformers.utils import logging

        logging.disable_progress_bar()
        yield
    except ImportError as error:
        raise InputError(
            'reading a description needs the text extra; pip install "gesture2vec[text]"'
        ) from error
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name}: the text model cannot be loaded; check its name, and connect to "
            "huggingface.co for its first use"
        ) from error


@cache
def _model(name: str) -> Any:
    with loading_text_model(name):
        from sentence_transformers import SentenceTransformer

        try:  # Once the model is here, its use is nobody else's business.
            return SentenceTransformer(name, local_files_only=True)
        except OSError:
            return SentenceTransformer(name)
