"""Generate or read the skeletons and their descriptions."""

from pathlib import Path

from gesture2vec.corpora.described_demo import DescribedDemoSize, described_demo
from gesture2vec.corpora.descriptions import FILE_NAME, read_descriptions, write_descriptions
from gesture2vec.corpora.folders import load_folder
from gesture2vec.corpora.gestures import gesture_clips
from gesture2vec.corpora.ntu import read_ntu, skeleton_files
from gesture2vec.evaluation.zero_shot import make_splits
from gesture2vec.formats.corpus import write_corpus
from gesture2vec.pose.estimators import EstimatorSettings
from stages.common import CACHE, run

from .shared import DESCRIPTIONS, HOME, OUT, param


def main() -> None:
    name, own = param("corpus"), param("descriptions", Path | None)
    if name == "demo":
        samples, described = described_demo(param("demo", DescribedDemoSize))
        described = read_descriptions(own) if own else described
    elif skeleton_files(Path(name)):
        described = read_descriptions(own or HOME / "descriptions" / "ntu.yaml")
        samples = read_ntu(Path(name))
    else:
        described = read_descriptions(own or Path(name) / FILE_NAME)
        samples = load_folder(Path(name), EstimatorSettings(), CACHE / "zero-shot", prune=False)
    samples = gesture_clips(samples)
    make_splits(samples, described, name)  # refuses what cannot be scored, before any training
    write_corpus(OUT / "corpus", samples)
    write_descriptions(DESCRIPTIONS, described)


if __name__ == "__main__":
    run(main)
