"""Our method on the zero-shot splits, beside its parts."""

from gesture2vec.corpora.descriptions import Descriptions
from gesture2vec.evaluation.zero_shot import Split
from gesture2vec.zeroshot.described_classes import Array, DescribedClasses, DescribedSettings


def our_scores(
    split: Split, described: Descriptions, settings: DescribedSettings
) -> dict[str, Array]:
    """(test clips, classes) for the whole method and for each way of reading the words alone."""
    texts = {c: [described.name(c), *described.descriptions[c]] for c in split.classes}
    seen = {label: texts[label] for label in split.seen}
    method = DescribedClasses(split.train, seen, settings)
    scores = method.scores([sample.clip for sample in split.test], texts)
    return {"ridge": scores.ridge, "captions": scores.captions, "ours": scores.total(method.offset)}
