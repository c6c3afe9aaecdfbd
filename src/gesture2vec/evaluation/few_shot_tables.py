"""Every few-shot figure of a run: the headline protocol, and the thesis's grid."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from joblib import parallel_config
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from gesture2vec.errors import InputError
from gesture2vec.evaluation import few_shot_grid as grid
from gesture2vec.evaluation.few_shot import dtw_accuracy, embedding_accuracy
from gesture2vec.fewshot.embeddings import KINDS, Embeddings, few_positions
from gesture2vec.fewshot.episodes import Episodes, Indices, TooFewClips, draw_episodes
from gesture2vec.fewshot.fitted import FittedHead, head_title
from gesture2vec.fewshot.nearest import Vectors
from gesture2vec.metrics.accuracy import Estimate

DTW = "DTW"
SHOTS = (1, 4)
Scenario = Literal["1 shot", "1 shot with distractors", "4 shots", "leave-one-out"]
# Leave-one-out takes about as many clips a class as the thesis had, whatever the corpus holds.
LEFT_OUT_EACH = 20


class FewShotSettings(BaseModel):
    """How much of the grid to run. KNN always runs in full, since it costs next to nothing.

    Attributes:
        heads: the heads of the thesis's tables.
        votes: fits in a fitted head's plurality vote; the thesis has 10.
        fitted_episodes: episodes for a fitted head; about 100 are as certain as the thesis.
        fitted_left_out: at most this many clips are left out for a fitted head; None is all.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    ways: int = Field(13, ge=2)
    episodes: PositiveInt = 1000
    heads: tuple[Literal["KNN"] | FittedHead, ...] = ("KNN", "SVC", "GaussianNB")
    votes: PositiveInt = 10
    fitted_episodes: PositiveInt = 20
    fitted_left_out: PositiveInt | None = 40
    seed: NonNegativeInt = 0


@dataclass(frozen=True)
class Headline:
    """The accuracy of each model and of DTW, on the same episodes."""

    shots: int
    ways: int
    classes: int
    episodes: int
    signers_apart: bool
    accuracy: dict[str, Estimate]


@dataclass(frozen=True)
class Cell:
    """One figure of the thesis's tables."""

    scenario: Scenario
    model: str
    embedding: str
    head: str
    accuracy: Estimate


@dataclass(frozen=True)
class FewShotResults:
    """`notes` say where the corpus did not allow the protocol as it stands."""

    headline: list[Headline]
    cells: list[Cell]
    notes: list[str]

    def summary(self) -> dict[str, dict[str, float]]:
        """The headline accuracies, by shots and by method."""
        return {
            f"{row.shots}_shot": {name: round(e.mean, 4) for name, e in row.accuracy.items()}
            for row in self.headline
        }


def evaluate_few_shot(
    unseen: Mapping[str, Embeddings],
    known: Mapping[str, Embeddings],
    dtw_features: Vectors,
    settings: FewShotSettings,
) -> FewShotResults:
    """Score each model's embeddings of the same unseen clips.

    `known` holds each model's embeddings of a few clips of the classes it was trained on. They
    are the distractors, and an unseen clip with one of their labels is not scored.
    """
    rows, notes = _never_trained_on(next(iter(unseen.values())), known)
    if len(rows) < len(dtw_features):
        unseen, dtw_features = {m: e[rows] for m, e in unseen.items()}, dtw_features[rows]
    drawn, limits = _draw(next(iter(unseen.values())), settings)
    headline = [_headline(unseen, dtw_features, episodes) for episodes in drawn.values()]
    with parallel_config(n_jobs=-1):
        cells = [
            Cell(scenario, model, kind, head, accuracy)
            for model, embeddings in unseen.items()
            for kind in KINDS
            for scenario, scores in scenarios(embeddings, known.get(model), kind, drawn, settings)
            for head, accuracy in scores.items()
        ]
    return FewShotResults(headline, cells, notes + limits)


def scenarios(
    unseen: Embeddings,
    known: Embeddings | None,
    kind: str,
    drawn: Mapping[int, Episodes],
    settings: FewShotSettings,
) -> Iterator[tuple[Scenario, grid.Scores]]:
    """One embedding's column of each of the thesis's tables, with the heads that each lists."""
    vectors, votes = unseen.kind(kind), settings.votes
    pool = _left_out_pool(unseen, settings.ways)
    classes = np.unique(unseen.labels[pool], return_inverse=True)[1]
    if "KNN" in settings.heads:
        yield "1 shot", grid.neighbours_in_episodes(vectors, drawn[1].episodes, 1)
        if known is not None:
            rivals = (known.kind(kind), known.labels)
            scores = grid.neighbour_among_distractors(vectors, drawn[1].episodes, *rivals)
            yield "1 shot with distractors", scores
        if 4 in drawn:
            yield "4 shots", grid.neighbours_in_episodes(vectors, drawn[4].episodes, 6)
        yield "leave-one-out", grid.neighbours_leaving_one_out(vectors[pool], classes, 12)
    for head in settings.heads:
        if head == "KNN":
            continue
        title = head_title(head, votes)
        if 4 in drawn and head != "GaussianNB":
            episodes = drawn[4].episodes[: settings.fitted_episodes]
            yield "4 shots", {title: grid.fitted_in_episodes(head, vectors, episodes, votes)}
        at_most = settings.fitted_left_out
        accuracy = grid.fitted_leaving_one_out(head, vectors[pool], classes, votes, at_most)
        yield "leave-one-out", {title: accuracy}


def _headline(unseen: Mapping[str, Embeddings], features: Vectors, drawn: Episodes) -> Headline:
    accuracy = {model: embedding_accuracy(e.features, drawn) for model, e in unseen.items()}
    accuracy[DTW] = dtw_accuracy(features, drawn)
    count = len(drawn.episodes)
    return Headline(drawn.shots, drawn.ways, drawn.classes, count, drawn.signers_apart, accuracy)


def _left_out_pool(clips: Embeddings, ways: int) -> Indices:
    _, classes, sizes = np.unique(clips.labels, return_inverse=True, return_counts=True)
    with_company = np.flatnonzero(sizes[classes] > 1)
    return with_company[few_positions(classes[with_company], LEFT_OUT_EACH, ways)]


def _never_trained_on(
    clips: Embeddings, known: Mapping[str, Embeddings]
) -> tuple[Indices, list[str]]:
    learned = {label.casefold() for own in known.values() for label in own.labels}
    trained = np.array([label.casefold() in learned for label in clips.labels])
    if trained.all():
        raise InputError("every unseen class was trained on; give gestures that the corpus lacks")
    names = np.unique(clips.labels[trained])
    listed = ", ".join(names[:10]) + (f" and {len(names) - 10} more" if len(names) > 10 else "")
    notes = [f"Left out, because the models were trained on them: {listed}."] if len(names) else []
    return np.flatnonzero(~trained), notes


def _draw(clips: Embeddings, settings: FewShotSettings) -> tuple[dict[int, Episodes], list[str]]:
    drawn, notes = {}, []
    for shots in SHOTS:
        try:
            drawn[shots] = draw_episodes(
                clips.labels,
                clips.signers,
                shots=shots,
                ways=settings.ways,
                count=settings.episodes,
                seed=settings.seed,
            )
        except TooFewClips as error:
            if not drawn:
                raise
            notes.append(f"Skipped: {error}.")
        else:
            notes += _limits(drawn[shots], clips, settings.ways)
    return drawn, list(dict.fromkeys(notes))


def _limits(drawn: Episodes, clips: Embeddings, ways: int) -> Iterator[str]:
    at = f"At {drawn.shots} shot{'s' * (drawn.shots > 1)}"
    if short := len(set(clips.labels)) - drawn.classes:
        yield f"{at}, classes with too few clips or signers to be queried: {short}."
    if drawn.ways < ways:
        yield f"{at}, episodes are {drawn.ways}-way, which is easier than {ways}-way."
    if not any(clips.signers):
        yield "The signers are unknown, so a query's own signer may be among its examples."
    elif not drawn.signers_apart:
        yield f"{at}, the signers are too few to keep a query's own out of its examples."
