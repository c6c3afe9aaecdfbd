"""Each clip's class and split, and an account of every merge and drop."""

from collections import Counter
from typing import Literal, NamedTuple

from gesture2vec.corpora.folders import Recording
from gesture2vec.corpora.gsl.agreement import agreement
from gesture2vec.corpora.gsl.folder import Gsl, scenario_of
from gesture2vec.corpora.gsl.signs import group, sign_of

Split = Literal["thesis", "official"]

# The thesis author's table marks the clips it drops, and is shifted in one scenario.
THESIS_DROPPED, THESIS_SHIFTED = "???", "kep1"


class Merge(NamedTuple):
    """A spelling that is not its own class. It was dropped if `sign` is None."""

    spelling: str
    sign: str | None
    clips: int
    reason: str


def label_clips(gsl: Gsl, split: Split = "thesis") -> list[Recording]:
    """The clips that are there and have a class.

    `thesis` takes our classes and holds out the last signer, who is signer 7 in GSL. `official`
    takes the classes and the split of GSL's own tables.
    """
    clips = [clip for clip in gsl.clips if clip.path]
    signers = sorted({clip.signer for clip in clips}, key=lambda signer: (len(signer), signer))
    held_out = signers[1:][-1:]
    ours = {c.name: (sign_of(c.text), "test" if c.signer in held_out else "train") for c in clips}
    chosen = gsl.official if split == "official" else ours
    return [
        Recording(clip.name, clip.path, label, clip.signer, side)
        for clip in clips
        for label, side in [chosen.get(clip.name, (None, None))]
        if label and clip.path
    ]


def merges(gsl: Gsl, split: Split = "thesis") -> list[Merge]:
    """Every spelling that `label_clips` merges into another or drops."""
    counts = Counter(
        (clip.text, gsl.official.get(clip.name, (None,))[0], "official label")
        if split == "official"
        else (clip.text, sign_of(clip.text), ", ".join(group(clip.text).reasons))
        for clip in gsl.clips
    )
    found = [Merge(text, sign, n, why) for (text, sign, why), n in counts.items() if text != sign]
    return sorted(found, key=lambda merge: (merge.sign or "", merge.spelling))


def score_grouping(gsl: Gsl) -> dict[str, dict[str, float]]:
    """Our classes against the official labels, and the thesis author's if the folder has them."""
    references = {
        "official": {name: label for name, (label, _) in gsl.official.items()},
        "thesis": {
            name: label
            for name, label in gsl.thesis.items()
            if label != THESIS_DROPPED and scenario_of(name) != THESIS_SHIFTED
        },
    }
    scores = {}
    for name, theirs in references.items():
        if clips := [clip for clip in gsl.clips if clip.name in theirs]:
            spellings = [clip.text for clip in clips]
            ours = [sign_of(spelling) for spelling in spellings]
            scores[name] = agreement(spellings, ours, [theirs[clip.name] for clip in clips])
    return scores
