"""Embeddings as TensorBoard's projector reads them."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from gesture2vec.fewshot.embeddings import Embeddings
from gesture2vec.formats.tables import format_row


def write_projector(folder: Path, embeddings: Mapping[str, Embeddings]) -> None:
    """Write embedding A under each name, for `tensorboard --logdir FOLDER`."""
    folder.mkdir(parents=True, exist_ok=True)
    entries = []
    for number, (name, clips) in enumerate(embeddings.items()):
        vectors, metadata = f"vectors-{number}.tsv", f"metadata-{number}.tsv"
        np.savetxt(folder / vectors, clips.features, fmt="%.5g", delimiter="\t")
        rows = zip(clips.labels, clips.signers, clips.names, strict=True)
        lines = ("\t".join(map(_cell, row)) + "\n" for row in [("label", "signer", "clip"), *rows])
        (folder / metadata).write_text("".join(lines), encoding="utf-8")
        entries.append(
            f"embeddings {{ tensor_name: {json.dumps(name, ensure_ascii=False)} "
            f'tensor_path: "{vectors}" metadata_path: "{metadata}" }}\n'
        )
    (folder / "projector_config.pbtxt").write_text("".join(entries), encoding="utf-8")


def _cell(text: str) -> str:
    # The projector splits at tabs and line ends, and a spreadsheet may open the file too.
    return format_row([" ".join(text.split()) or "unknown"]).rstrip()
