"""Any mix of files and folders as samples, and what the commands make of those."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from gesture2vec.corpora.checks import bad_segments, refuse
from gesture2vec.corpora.extraction import extract
from gesture2vec.corpora.folders import (
    Recording,
    as_samples,
    is_recording,
    list_recordings,
    segments_beside,
)
from gesture2vec.errors import InputError
from gesture2vec.formats.corpus import (
    is_corpus,
    locked,
    read_corpus,
    write_corpus,
)
from gesture2vec.formats.guards import reading
from gesture2vec.formats.skeleton_files import is_skeleton_file
from gesture2vec.pose.estimators import EstimatorSettings
from gesture2vec.skeleton import Clip, Sample, clean_label
from gesture2vec.skeleton.clip import same_points
from gesture2vec.skeleton.transforms import crop

# Skeletons wait here until their corpus is written, so that a run that is cut off continues.
UNFINISHED = ".unfinished"


class Input(NamedTuple):
    """A sample, and the video that it was extracted from, if any."""

    sample: Sample
    video: Path | None


def load_inputs(paths: Sequence[Path], estimator: EstimatorSettings, **options: Any) -> list[Input]:
    """The samples in videos, skeleton files, plain folders and corpora. Nothing is cached."""
    with TemporaryDirectory() as cache:
        return _load(_list(paths), estimator, Path(cache), **options)


def extract_into(
    corpus: Path,
    paths: Sequence[Path],
    estimator: EstimatorSettings,
    *,
    overwrite: bool = False,
    **options: Any,
) -> list[Sample]:
    """Add what `paths` hold to a corpus, which is created if need be, and return all its samples.

    A clip that the corpus has with other skeletons is refused, unless `overwrite` is set.
    """
    listed = _list(paths)
    if corpus.is_dir() and not is_corpus(corpus) and any(map(corpus.samefile, paths)):
        raise InputError(
            f"{corpus}: a corpus here would hide the recordings; choose another folder"
        )
    with locked(corpus):
        samples = {s.name: s for s in read_corpus(corpus)} if is_corpus(corpus) else {}
        for new, _ in _load(listed, estimator, corpus / UNFINISHED, prune=False, **options):
            old = samples.get(new.name, new)
            if not (overwrite or same_points(old.clip, new.clip)):
                raise InputError(
                    f"{corpus}: it has another clip {new.name!r}; rename yours, or use --overwrite"
                )
            samples[new.name] = _updated(old, new)
        write_corpus(corpus, samples.values())
        shutil.rmtree(corpus / UNFINISHED, ignore_errors=True)
    return list(samples.values())


def examples_by_label(samples: Sequence[Sample]) -> dict[str | None, dict[str, Clip]]:
    """Each label's examples by name: whole clips, and the segments of recordings."""
    examples: dict[str | None, dict[str, Clip]] = defaultdict(dict)
    for sample in samples:
        if not sample.segments:
            examples[sample.label][sample.name] = sample.clip
        for event in sample.segments:
            if event.label != "invalid":
                name = f"{sample.name} at {event.start:g} s"
                examples[event.label][name] = crop(sample.clip, event.start, event.end)
    return dict(examples)


def _list(paths: Sequence[Path]) -> list[Recording | Sample]:
    """What each path holds. Where two use one name, each gets its place in front."""
    found = [(path, item) for path in dict.fromkeys(paths) for item in _contents(path)]
    counts = Counter(item.name for _, item in found)
    items = []
    for path, item in found:
        whole = isinstance(item, Recording) and item.path == path
        place = (path.resolve().parent if whole else path.resolve()).name
        items.append(
            item
            if counts[item.name] == 1
            else replace(item, name=clean_label(f"{place}/{item.name}"))
        )
    if repeated := [name for name, count in Counter(i.name for i in items).items() if count > 1]:
        raise InputError(f"{repeated[0]}: two inputs have this name; rename one")
    return items


def _contents(path: Path) -> Sequence[Recording | Sample]:
    with reading(path, "a recording or a folder", "check the path"):
        if is_corpus(path):
            return read_corpus(path)
        if path.is_dir() and not is_recording(path):
            return list_recordings(path)
    name = clean_label(path.resolve().name if path.is_dir() else path.stem)
    return [Recording(name, path, segments=segments_beside(path))]


def _load(
    items: Sequence[Recording | Sample], estimator: EstimatorSettings, cache: Path, **options: Any
) -> list[Input]:
    recordings = [item for item in items if isinstance(item, Recording)]
    clips = extract([r.path for r in recordings], estimator, cache, **options).clips
    inputs = [Input(item, None) for item in items if isinstance(item, Sample)]
    for recording in recordings:
        video = None if is_skeleton_file(recording.path) else recording.path
        inputs += [Input(sample, video) for sample in as_samples([recording], clips)]
    refuse("segments", bad_segments(sample for sample, _ in inputs))
    return inputs


def _updated(old: Sample, new: Sample) -> Sample:
    """`new`, with what a user has typed into the corpus's tables where it says nothing."""
    return Sample(
        new.name,
        new.clip,
        new.label or old.label,
        new.signer or old.signer,
        new.split or old.split,
        new.segments or old.segments,
    )
