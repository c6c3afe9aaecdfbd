"""GSL as samples: sentences whose segments are the clips, and the clips that are in no sentence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from joblib import Parallel, delayed
from rich.console import Console
from rich.progress import track

from gesture2vec.corpora.folders import Recording, as_samples
from gesture2vec.corpora.gsl.folder import Gsl, Passage, recording_of
from gesture2vec.corpora.gsl.locate import Located, Place, locate
from gesture2vec.corpora.gsl.openhands import read_pose
from gesture2vec.metrics.events import INVALID
from gesture2vec.skeleton import Clip, Event, Sample

# Folders of frames and their rate, to the skeletons of those that could be read.
Estimate = Callable[[list[Path], float], Mapping[Path, Clip]]


def load_gsl(
    gsl: Gsl, labelled: Sequence[Recording], estimate: Estimate
) -> tuple[list[Sample], dict[str, int]]:
    """The skeletons of the `labelled` clips, and counts of what was found and dropped.

    A clip that lies in a sentence becomes a segment of it, so no frame is estimated twice.
    """
    ready = {r.path: read_pose(r.path, gsl.rate) for r in labelled if r.path.is_file()}
    filmed = {r.name: r for r in labelled if r.path not in ready}
    found = locate_all(gsl, set(map(recording_of, filmed)))
    inside = defaultdict(list)
    for name, place in found.places.items():
        inside[place.sentence].append((place, filmed.get(name)))
    sentences = [
        _sentence(sentence, sentence.path, inside[sentence.name], gsl.rate)
        for sentence in gsl.sentences
        if sentence.path and any(clip for _, clip in inside[sentence.name])
    ]
    alone = [r for r in labelled if r.name not in found.places and r.name not in found.broken]
    pending = [r.path for r in (*sentences, *alone) if r.path not in ready]
    clips = {path: clip for path, clip in ready.items() if len(clip)}
    clips |= estimate(pending, gsl.rate) if pending else {}
    doubtful = {s.name for s in gsl.sentences if len(s.text.split()) > len(inside[s.name])}
    samples = [
        _without_gaps(sample) if sample.name in doubtful else sample
        for sample in as_samples([*sentences, *alone], clips)
    ]
    lacking = found.broken | {clip.name for clip in gsl.clips if not clip.path}
    return samples, {
        "clips_in_sentences": len(filmed.keys() & found.places.keys()),
        "clips_alone": sum(r.path in clips for r in alone),
        "clips_lacking_frames": sum(clip.name in lacking for clip in gsl.clips),
        "sentences_lacking_frames": sum(s.name in lacking for s in gsl.sentences),
        "sentences_with_unplaced_signs": sum(s.name in doubtful for s in sentences),
    }


def locate_all(gsl: Gsl, recordings: set[str]) -> Located:
    """Locate the clips of the named recordings, on all cores."""

    def by_recording(passages: list[Passage]) -> dict[str, dict[str, Path | None]]:
        paths: dict[str, dict[str, Path | None]] = defaultdict(dict)
        for passage in passages:
            paths[recording_of(passage.name)][passage.name] = passage.path
        return paths

    clips, sentences = by_recording(gsl.clips), by_recording(gsl.sentences)
    # Threads are enough: decoding and the matrix products release the interpreter.
    parallel = Parallel(n_jobs=-1, prefer="threads", return_as="generator")
    results = parallel(delayed(locate)(clips[r], sentences[r]) for r in sorted(recordings))
    console, found = Console(stderr=True), Located()
    hidden = not console.is_terminal
    for result in track(results, "Locating", len(recordings), console=console, disable=hidden):
        found.places |= result.places
        found.broken |= result.broken
    return found


def _sentence(
    sentence: Passage, path: Path, clips: list[tuple[Place, Recording | None]], rate: float
) -> Recording:
    """A sentence takes its clips' split. A clip with no class is neither gesture nor background."""
    split = Counter(clip.split for _, clip in clips if clip).most_common(1)[0][0]
    segments = [
        Event(p.start / rate, p.end / rate, clip.label if clip and clip.split == split else INVALID)
        for p, clip in sorted(clips, key=lambda pair: pair[0])
    ]
    return Recording(sentence.name, path, None, sentence.signer, split, tuple(segments))


def _without_gaps(sentence: Sample) -> Sample:
    """Any gap may hold a sign that has no clip, so none of them is background."""
    edges = [Event(0, 0), *sentence.segments, Event(sentence.clip.end, sentence.clip.end)]
    gaps = [Event(a.end, b.start, INVALID) for a, b in pairwise(edges) if b.start - a.end > 1e-6]
    return replace(
        sentence, segments=tuple(sorted([*sentence.segments, *gaps], key=lambda e: e.start))
    )
