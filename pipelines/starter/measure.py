"""Score a shipped model on one test set."""

import shutil
import statistics
from pathlib import Path
from typing import Any

import torch

from gesture2vec.corpora.demo.write import write_unseen
from gesture2vec.corpora.folders import load_folder
from gesture2vec.corpora.invented import invented_signs
from gesture2vec.evaluation.few_shot import dtw_accuracy, embedding_accuracy
from gesture2vec.evaluation.recognition import enrol_first, open_set_scores, replay
from gesture2vec.evaluation.zero_shot_words import evaluate_text_head
from gesture2vec.fewshot.episodes import draw_episodes
from gesture2vec.formats.video import read_frames, write_timed_video
from gesture2vec.metrics.accuracy import Estimate
from gesture2vec.metrics.events import event_scores, match_events
from gesture2vec.networks.features import pose_features
from gesture2vec.networks.saved import load_labeller
from gesture2vec.pose.estimators import EstimatorSettings
from gesture2vec.recognition.model import Model, load_model
from gesture2vec.skeleton import Event, Sample
from pipelines.starter.commands import one_event_a_clip
from pipelines.starter.corpora import OUT, corpus, param
from stages.common import CACHE, run, write_metrics

DESCRIPTIONS = Path("pipelines/zero-shot/descriptions")


def dgs30(model: Model) -> dict[str, Any]:
    samples = corpus("dgs30")
    clips, labels = [s.clip for s in samples], [str(s.label) for s in samples]
    embeddings, features = model.embed(clips), pose_features(clips)
    figures: dict[str, Any] = {}
    for shots in (1, 4):
        drawn = draw_episodes(labels, shots=shots)
        figures[f"{shots}_shot"] = _rounded(embedding_accuracy(embeddings, drawn))
        figures[f"dtw_{shots}_shot"] = _rounded(dtw_accuracy(features, drawn))
    return figures | {
        name: _rounded(e) for name, e in vars(open_set_scores(model, samples)).items()
    }


def _rounded(estimate: Estimate) -> dict[str, float]:
    return {"mean": round(estimate.mean, 4), "interval": round(estimate.interval, 4)}


def slides(model: Model) -> dict[str, Any]:
    """Each group is scored with the labeller that was trained without it."""
    recordings, others = corpus("slides"), invented_signs(classes=100, takes=4, seed=1)
    spans: dict[str, list[Event]] = {}
    replays, rest, crowded = [], [], []
    for group in param("groups"):
        model.labeller = load_labeller(OUT / "folds" / group)
        own = [recording for recording in recordings if recording.signer == group]
        spans |= {recording.name: model.segment(recording.clip) for recording in own}
        gestures, unenrolled = enrol_first(model, own)
        replays += [replay(gestures, recording) for recording in unenrolled]
        rest += unenrolled
        for sample in others:
            if len(gestures) < 100 or sample.label in gestures:
                gestures.add(str(sample.label), [sample.clip])
        crowded += [(replay(gestures, r).cpu_seconds, len(r.clip)) for r in unenrolled[::4]]
    found = [each.events for each in replays]
    named = event_scores(found, rest)
    seconds, frames = map(sum, zip(*crowded, strict=True))
    figures = {
        "segmentation_f1": event_scores([spans[r.name] for r in recordings], recordings).f1,
        "found_and_named": named.named_recall,
        "found_and_named_any_overlap": event_scores(found, rest, iou=0.01).named_recall,
        "false_per_idle_minute": named.false_per_idle_minute or 0,
        "median_delay": statistics.median(delay for each in replays for delay in each.delays),
        "cpu_ms_a_frame_100_gestures": 1000 * seconds / frames,
    }
    return {name: round(value, 4) for name, value in figures.items()}


def videos(model: Model) -> dict[str, Any]:
    folder = Path(param("data")) / "videos"
    ninja = _skeletons(_ninja(folder))[0]
    found = model.segment(ninja.clip)
    colours = _skeletons(folder / "colours")
    firsts = {sample.label: sample for sample in reversed(colours)}
    examples, names = list(firsts.values()), {sample.name for sample in firsts.values()}
    plain, flipped = (
        [sample for sample in samples if sample.name not in names]
        for samples in (colours, _skeletons(_flipped(folder / "colours")))
    )
    return {
        "ninja_events": len(found),
        "ninja_matched": len(match_events(found, ninja.segments, iou=0.4)),
        "colours": round(one_event_a_clip(model.name, examples, plain), 4),
        "colours_flipped": round(one_event_a_clip(model.name, examples, flipped, "true"), 4),
    }


def words(model: Model) -> dict[str, Any]:
    if not (demo := OUT / "demo").exists():
        write_unseen(demo)
    folders = {"colours": Path(param("data")) / "videos/colours", "demo": demo}
    return {
        name: evaluate_text_head(
            model.text_head, _skeletons(folder), DESCRIPTIONS / f"{name}.yaml"
        ).summary()
        for name, folder in folders.items()
    }


def _ninja(videos: Path) -> Path:
    """A folder with the ninja sentence alone."""
    (folder := OUT / "ninja").mkdir(parents=True, exist_ok=True)
    for file in videos.glob("ninja-a1.*"):
        shutil.copyfile(file, folder / file.name)
    return folder


def _flipped(folder: Path) -> Path:
    """The videos as a mirrored camera would have recorded them."""
    for video in folder.glob("*/*.mp4"):
        if not (copy := OUT / "flipped" / video.relative_to(folder)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_timed_video(copy, ((rgb[:, ::-1].copy(), at) for rgb, at in read_frames(video)))
    return OUT / "flipped"


def _skeletons(folder: Path) -> list[Sample]:
    return load_folder(folder, EstimatorSettings(), CACHE / "starter" / folder.name)


def main(test: str, model: str) -> None:
    torch.set_num_threads(1)
    measure = {"dgs30": dgs30, "slides": slides, "videos": videos, "words": words}[test]
    write_metrics(f"starter/{model}/{test}", measure(load_model(model)))


if __name__ == "__main__":
    run(main)
