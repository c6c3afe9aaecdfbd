"""Which recordings are learned from and which are held out."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gesture2vec.corpora.folders import Recording
from gesture2vec.metrics.events import INVALID


def hold_out(recordings: Sequence[Recording], share: float) -> list[Recording]:
    """Give a split to the recordings that have none, holding out about `share` of them.

    Whole signers are held out where that leaves every class something to learn from, and single
    clips otherwise. The choice follows from names, so a new recording hardly changes it.
    """
    unsplit = [r for r in recordings if r.split is None]
    signers = _signers_to_hold_out(recordings, share * len(unsplit))
    sides = {r.signer: r.split for r in recordings if r.signer and r.split}
    sides |= dict.fromkeys(signers, "test")
    names = set() if signers else _clips_to_hold_out(unsplit, share)
    return [
        replace(
            r, split=r.split or sides.get(r.signer or "", "test" if r.name in names else "train")
        )
        for r in recordings
    ]


def classes_of(recordings: Iterable[Recording]) -> Counter[str]:
    """How many gestures of each class there are, isolated or as segments."""
    labels = (e.label for r in recordings for e in r.segments or [r])
    return Counter(label for label in labels if label and label != INVALID)


def _signers_to_hold_out(recordings: Sequence[Recording], count: float) -> set[str]:
    by_signer = defaultdict(list)
    for recording in recordings:
        by_signer[recording.signer or ""].append(recording)
    left, chosen = classes_of(recordings), set()
    for signer in sorted(filter(None, by_signer), key=_shuffled):
        own = by_signer[signer]
        rest = left - classes_of(own)
        if count > 0 and len(rest) == len(left) and not any(r.split for r in own):
            left, count = rest, count - len(own)
            chosen.add(signer)
    return chosen


def _clips_to_hold_out(recordings: Sequence[Recording], share: float) -> set[str]:
    by_label = defaultdict(list)
    for recording in recordings:
        by_label[recording.label].append(recording.name)
    return {
        name
        for names in by_label.values()
        for name in sorted(names, key=_shuffled)[: min(round(share * len(names)), len(names) - 1)]
    }


def _shuffled(name: str) -> bytes:
    return hashlib.sha256(name.encode()).digest()
