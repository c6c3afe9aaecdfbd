"""The pipeline's report."""

from collections.abc import Mapping
from pathlib import Path

from gesture2vec.evaluation.few_shot_tables import FewShotResults
from gesture2vec.evaluation.results import TrainingResult
from gesture2vec.evaluation.segmentation import SegmentationResults, Tuning
from gesture2vec.fewshot.embeddings import Embeddings
from gesture2vec.report.few_shot import few_shot_highlights, few_shot_section
from gesture2vec.report.page import write_page
from gesture2vec.report.run import Run
from gesture2vec.report.segmentation import segmentation_highlights, segmentation_section
from gesture2vec.report.thesis import thesis_section
from gesture2vec.report.training import training_highlights, training_section

__all__ = ["Run", "write_report"]


def write_report(
    path: Path,
    run: Run,
    *,
    training: Mapping[str, TrainingResult],
    few_shot: FewShotResults,
    tuning: Tuning,
    segmentation: SegmentationResults,
    embeddings: Embeddings,
) -> None:
    """Write a run's results as one HTML page. `embeddings` are the unseen clips', for the map."""
    sections = [
        few_shot_section(few_shot, embeddings),
        segmentation_section(segmentation, tuning),
        training_section(training),
        thesis_section(run, training, few_shot, segmentation),
    ]
    highlights = [
        *few_shot_highlights(few_shot),
        *segmentation_highlights(segmentation),
        *training_highlights(training),
    ]
    write_page(
        path,
        "Gesture2Vec report",
        sections,
        facts=run.facts,
        notice=run.demo_notice,
        highlights=highlights,
    )
