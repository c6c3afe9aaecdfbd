"""How well one grouping of spellings agrees with someone else's labels for the same clips."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment


def agreement(
    spellings: Sequence[str], ours: Sequence[str | None], theirs: Sequence[str]
) -> dict[str, float]:
    """Compare two labellings, given one entry a clip in each sequence.

    `agreement` is the share of clips with the same class under the best one-to-one matching of
    class names; a clip that we dropped counts against us. `precision` and `recall` are over pairs
    of spellings put in one class, where their class for a spelling is its most frequent one.
    """
    clips = pd.DataFrame({"spelling": spellings, "ours": ours, "theirs": theirs})
    counts = pd.crosstab(clips["ours"], clips["theirs"]).to_numpy()
    matched = counts[linear_sum_assignment(counts, maximize=True)].sum()
    usual = clips.value_counts(dropna=False).reset_index().drop_duplicates("spelling")

    def merged_pairs(*by: str) -> int:
        sizes = usual.groupby(list(by)).size().to_numpy()
        return int(np.sum(sizes * (sizes - 1) // 2))

    both, by_us, by_them = (
        merged_pairs("ours", "theirs"),
        merged_pairs("ours"),
        merged_pairs("theirs"),
    )
    return {
        "agreement": float(matched / len(clips)),
        "precision": both / by_us if by_us else 1.0,
        "recall": both / by_them if by_them else 1.0,
    }
