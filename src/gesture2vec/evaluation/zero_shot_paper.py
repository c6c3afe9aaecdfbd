"""The paper's method on the zero-shot splits: a frozen encoder, then a relation network."""

from gesture2vec.evaluation.zero_shot import Split, positions
from gesture2vec.zeroshot.label_modes import LabelVectors
from gesture2vec.zeroshot.relation import RelationSettings, Vectors, relation_scores, train_relation


def paper_scores(
    split: Split, train: Vectors, test: Vectors, labels: LabelVectors, settings: RelationSettings
) -> dict[str, Vectors]:
    """Each label mode's (test clips, classes), from the features of a split's clips."""
    scores = {}
    for mode, vectors in labels.items():
        seen = [vectors[label] for label in split.seen]
        network = train_relation(train, positions(split.train, split.seen), seen, settings)
        scores[mode] = relation_scores(network, test, [vectors[c] for c in split.classes])
    return scores
