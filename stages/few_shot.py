"""Recognise the unseen gestures from a few examples, with each model's embeddings and with DTW."""

import sys

from gesture2vec.corpora.gestures import gesture_clips
from gesture2vec.evaluation.few_shot_tables import FewShotSettings, evaluate_few_shot
from gesture2vec.fewshot.dtw import DTW_FRAMES
from gesture2vec.fewshot.embeddings import Embeddings
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.networks.features import pose_features
from stages.common import MODELS, OUT, recipe, run, write_json, write_metrics


def main() -> None:
    unseen, known = (
        {model: Embeddings.load(OUT / "embeddings" / model / file) for model in MODELS}
        for file in ("unseen.npz", "known.npz")
    )
    clips = [sample.clip for sample in gesture_clips(read_corpus(OUT / "skeletons/unseen"))]
    settings = recipe("few_shot", FewShotSettings)
    results = evaluate_few_shot(unseen, known, pose_features(clips, DTW_FRAMES), settings)
    sys.stderr.writelines(f"{note}\n" for note in results.notes)
    write_json(OUT / "few_shot.json", results)
    write_metrics("few_shot", results.summary())


if __name__ == "__main__":
    run(main)
