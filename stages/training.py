"""What the stages that train share: a checkpoint that only the same training finds, and curves."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gesture2vec import networks, training
from gesture2vec.formats.tables import format_table
from gesture2vec.training.loop import History
from stages.common import CACHE, OUT, digest, write_text


@contextmanager
def checkpoint(model: str, settings: object, *data: Path) -> Iterator[Path]:
    """A file named after the settings, data and code. It stays if the training is cut short."""
    code = [Path(package.__path__[0]) for package in (networks, training)]
    files = [file for folder in data for file in folder.rglob("*.*")]
    files += [file for folder in code for file in folder.glob("*.py")]
    key = hashlib.sha256(f"{settings} {digest(sorted(files))}".encode()).hexdigest()[:16]
    path = CACHE / "checkpoints" / f"{model}-{key}.pt"
    if path.exists():
        print(f"Resuming from {path}")
    yield path
    path.unlink()


def write_curves(model: str, history: History) -> None:
    rows = [list(epoch.values()) for epoch in history]
    write_text(OUT / "curves" / f"{model}.csv", format_table(list(history[0]), rows))
