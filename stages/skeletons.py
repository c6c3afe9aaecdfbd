"""Turn one branch's recordings into a corpus of skeletons."""

import hashlib
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from gesture2vec.corpora.extraction import extract
from gesture2vec.corpora.folders import Recording
from gesture2vec.corpora.loading import list_source, load_source
from gesture2vec.corpora.sources import Source
from gesture2vec.formats.corpus import write_corpus
from gesture2vec.pose.estimators import EstimatorSettings
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Clip, Sample
from stages.common import CACHE, OUT, param, read_json, run, write_metrics


class ExtractionSettings(Settings):
    """The estimator's options, and the share of unreadable videos past which the stage fails."""

    every_frame: bool
    python: str | None
    models: str | None
    max_bad_share: float = Field(ge=0, le=1)


def main(branch: str) -> None:
    sources = read_json(OUT / "download" / branch / "sources.json", list[Source])
    if branch == "corpus":
        listed = read_json(OUT / "labels.json", list[list[Recording]])
    else:
        listed = [list_source(source) for source in sources]
    samples: list[Sample] = []
    counts = Counter(unreadable=0)
    for number, (source, recordings) in enumerate(zip(sources, listed, strict=True), start=1):
        prefix = f"{number}/" if len(sources) > 1 else ""
        samples += [replace(s, name=prefix + s.name) for s in load(source, recordings, counts)]
    write_corpus(OUT / "skeletons" / branch, samples)
    frames = sum(len(sample.clip) for sample in samples)
    write_metrics(f"skeletons/{branch}", {"recordings": len(samples), "frames": frames, **counts})


def load(source: Source, recordings: list[Recording], counts: Counter[str]) -> list[Sample]:
    options = dict(param("extraction", ExtractionSettings))
    max_bad_share = options.pop("max_bad_share")
    estimator = EstimatorSettings(name=param("estimator"), **options)
    # A cache of its own for each source and estimator, since extraction prunes what it did not use.
    key = hashlib.sha256(b"".join(map(bytes, source.folders))).hexdigest()[:16]

    def estimate(videos: list[Path], rate: float) -> dict[Path, Clip]:
        extraction = extract(
            videos,
            estimator,
            CACHE / "skeletons" / f"{estimator.name}-{key}",
            workers=param("workers", int | None),
            cluster=param("cluster"),
            max_bad_share=max_bad_share,
            folder_rate=rate,
        )
        print(f"{source.name}: converted {extraction.converted} of {len(videos)}", file=sys.stderr)
        counts.update(unreadable=len(extraction.failures))
        return extraction.clips

    samples, found = load_source(source, recordings, estimate)
    counts.update(found)
    return samples


if __name__ == "__main__":
    run(main)
