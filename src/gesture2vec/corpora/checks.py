"""Flaws in data that would make a score wrong. Each check returns one line per flaw."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Protocol

from gesture2vec.errors import InputError
from gesture2vec.skeleton import Event, Sample
from gesture2vec.skeleton.transforms import TIME_TOLERANCE

# People and tools round a recording's ends differently.
EDGE_TOLERANCE_SECONDS = 0.1


class Placed(Protocol):
    """A sample, before or after extraction."""

    @property
    def signer(self) -> str | None: ...

    @property
    def split(self) -> str | None: ...


def bad_segments(samples: Iterable[Sample]) -> list[str]:
    """Segments that are reversed, outside their recording, or overlap each other."""
    return [f"clip {s.name!r}: {flaw}" for s in samples if s.segments for flaw in _flaws(s)]


def shared_signers(samples: Sequence[Placed]) -> list[str]:
    """Signers whose clips are both learned from and held out."""
    learned = {s.signer for s in samples if s.signer and s.split in ("train", "tune")}
    held_out = {(s.signer, s.split) for s in samples if s.split in ("val", "test")}
    return sorted(
        f"signer {signer!r} is both learned from and in {split}; give each signer one split"
        for signer, split in held_out
        if signer in learned
    )


def refuse(source: Path | str, flaws: Sequence[str]) -> None:
    """Raise the first flaw, if there is one, and count the rest."""
    if flaws:
        more = f" ({len(flaws) - 1} more like it)" if len(flaws) > 1 else ""
        raise InputError(f"{source}: {flaws[0]}{more}")


def _flaws(sample: Sample) -> Iterable[str]:
    end = sample.clip.end
    for event in sample.segments:
        if event.end <= event.start:
            yield f"{_span(event)} does not end after it starts; correct the times"
        elif event.start < -EDGE_TOLERANCE_SECONDS or event.end > end + EDGE_TOLERANCE_SECONDS:
            yield f"{_span(event)} lies outside the recording's {end:.2f} s; give times in seconds"
    for first, second in pairwise(sorted(sample.segments, key=lambda event: event.start)):
        if second.start < first.end - TIME_TOLERANCE:
            yield f"{_span(first)} overlaps {_span(second)}; correct the times"


def _span(event: Event) -> str:
    return f"segment {event.label!r} from {event.start:g} to {event.end:g} s"
