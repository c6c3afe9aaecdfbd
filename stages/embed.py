"""Embed the unseen gestures, and a few of each trained class, with one model."""

from dataclasses import astuple

from gesture2vec.corpora.gestures import gesture_clips, learned_from
from gesture2vec.evaluation.projector import write_projector
from gesture2vec.evaluation.similar import similar_classes
from gesture2vec.fewshot.embeddings import embed_samples, few_of_each
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.formats.tables import format_table
from gesture2vec.networks.saved import load_network
from stages.common import OUT, REPORTS, run, write_text
from stages.device import on_gpu_if_any

CLIPS_A_TRAINED_CLASS = 5


def main(model: str) -> None:
    network = on_gpu_if_any(load_network(OUT / "models" / model))
    trained = gesture_clips(learned_from(read_corpus(OUT / "skeletons/corpus")))
    known = embed_samples(network.infer, few_of_each(trained, CLIPS_A_TRAINED_CLASS))
    unseen = embed_samples(network.infer, gesture_clips(read_corpus(OUT / "skeletons/unseen")))
    known.save(OUT / "embeddings" / model / "known.npz")
    unseen.save(OUT / "embeddings" / model / "unseen.npz")
    write_projector(REPORTS / "projector" / model, {"unseen": unseen, "trained": known})
    pairs = map(astuple, similar_classes(known))
    table = format_table(("first", "second", "cosine"), pairs)
    write_text(REPORTS / "similar" / f"{model}.csv", table)


if __name__ == "__main__":
    run(main)
