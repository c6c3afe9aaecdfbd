"""The report's section on gestures that were never trained on."""

from sklearn.manifold import TSNE

from gesture2vec.evaluation.few_shot_tables import DTW, FewShotResults, Headline
from gesture2vec.fewshot.embeddings import Embeddings, few_positions
from gesture2vec.fewshot.nearest import unit
from gesture2vec.report.charts import map_chart
from gesture2vec.report.page import Block, Highlight, Picture, Row, Section, Table, Value, percent

MAP_CLASSES, MAP_CLIPS_EACH = 20, 15


def few_shot_section(results: FewShotResults, embeddings: Embeddings) -> Section:
    """The headline table and the embedding map."""
    intro = (
        "Each episode shows a few examples of gestures that no model was trained on, and asks "
        "which of them other clips show."
    )
    blocks: list[Block] = [_headline_table(results.headline), _embedding_map(embeddings)]
    return Section("Few-shot recognition", intro, blocks, results.notes)


def few_shot_highlights(results: FewShotResults) -> list[Highlight]:
    """The first model's accuracy beside DTW's."""
    model = next(iter(results.headline[0].accuracy))
    return [
        Highlight(
            _shape(row),
            f"{percent(row.accuracy[model].mean)}%",
            f"{model} model\nDTW {percent(row.accuracy[DTW].mean)}%",
        )
        for row in results.headline
    ]


def _shape(row: Headline) -> str:
    return f"{row.ways}-way, {row.shots}-shot"


def _headline_table(headline: list[Headline]) -> Table:
    def cell(row: Headline, method: str) -> Value:
        own, best = row.accuracy[method], max(e.mean for e in row.accuracy.values())
        return Value(percent(own.mean), f"± {percent(own.interval)}", best=own.mean == best)

    first = headline[0]
    caption = (
        f"Means and 95% intervals over {first.episodes:,} episodes, drawn from {first.classes:,} "
        "classes. A model picks the class whose mean embedding A is closest by cosine. DTW, which "
        "is not trained, picks the nearest example."
    )
    if all(row.signers_apart for row in headline):
        caption += " A query's signer, where known, made none of its examples."
    rows: list[Row] = [
        [method, *(cell(row, method) for row in headline)] for method in first.accuracy
    ]
    return Table("Accuracy, %", ["Method", *map(_shape, headline)], rows, caption)


def _embedding_map(embeddings: Embeddings) -> Picture:
    shown = embeddings[few_positions(embeddings.labels, MAP_CLIPS_EACH, MAP_CLASSES)]
    perplexity = min(MAP_CLIPS_EACH, (len(shown) - 1) / 3)
    tsne = TSNE(perplexity=perplexity, max_iter=500, init="random", random_state=0)
    caption = (
        f"t-SNE of embedding A: up to {MAP_CLIPS_EACH} clips a class, for "
        f"{len(set(shown.labels))} of {len(set(embeddings.labels)):,} classes."
    )
    points = tsne.fit_transform(unit(shown.features))
    return Picture("Embedding map", map_chart(points, shown.labels), caption)
