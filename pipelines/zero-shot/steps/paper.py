"""Train and score the paper's method."""

import numpy as np

from gesture2vec.evaluation.zero_shot_paper import paper_scores
from gesture2vec.zeroshot.relation import RelationSettings
from stages.common import read_json, run

from .shared import OUT, param, read_splits, write_results


def main() -> None:
    splits, settings = read_splits(), param("relation", RelationSettings)
    labels = {
        mode: {label: np.array(own, dtype=np.float32) for label, own in by_class.items()}
        for mode, by_class in read_json(OUT / "vectors.json", dict).items()
    }
    scores = []
    for index, split in enumerate(splits):
        with np.load(OUT / "features" / f"{index}.npz") as features:
            scores.append(
                paper_scores(split, features["train"], features["test"], labels, settings)
            )
    write_results("paper", splits, scores)


if __name__ == "__main__":
    run(main)
