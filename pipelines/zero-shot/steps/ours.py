"""Train, calibrate and score our method."""

from gesture2vec.corpora.descriptions import read_descriptions
from gesture2vec.evaluation.zero_shot_ours import our_scores
from gesture2vec.zeroshot.described_classes import DescribedSettings
from stages.common import run

from .shared import DESCRIPTIONS, param, read_splits, write_results


def main() -> None:
    splits, settings = read_splits(), param("ours", DescribedSettings)
    described = read_descriptions(DESCRIPTIONS)
    write_results("ours", splits, (our_scores(split, described, settings) for split in splits))


if __name__ == "__main__":
    run(main)
