"""Recognition scored through the `gesture2vec` command itself."""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gesture2vec.formats.corpus import write_corpus
from gesture2vec.skeleton import Sample


def one_event_a_clip(
    model: str, examples: Sequence[Sample], queries: Sequence[Sample], mirror: str = "auto"
) -> float:
    """The share of `queries` that give exactly one event, with the right name."""
    with TemporaryDirectory() as scratch:
        gestures, enrolled, asked = (Path(scratch, name) for name in ("set.g2v", "shots", "rest"))
        write_corpus(enrolled, examples)
        write_corpus(asked, queries)
        _command("enroll", gestures, enrolled, "--model", model, "--mirror", mirror)
        lines = _command("recognize", gestures, asked, "--format", "jsonl").splitlines()
    found = defaultdict(list)
    for event in map(json.loads, lines):
        found[event["clip"]].append(event["label"])
    return sum(found[query.name] == [query.label] for query in queries) / len(queries)


def _command(*arguments: str | Path) -> bytes:
    return subprocess.check_output([sys.executable, "-m", "gesture2vec.cli", *arguments])
