"""Keep the movement between the corpus's gestures."""

import numpy as np

from gesture2vec.corpora.background import background_clips
from gesture2vec.corpora.gestures import learned_from
from gesture2vec.formats.corpus import read_corpus, write_corpus
from stages.common import OUT, recipe, run, write_metrics


def main() -> None:
    samples = learned_from(read_corpus(OUT / "skeletons/corpus"))
    per_gesture = recipe("background_per_gesture", float | None)
    clips = background_clips(samples, np.random.default_rng(0), per_gesture)
    write_corpus(OUT / "background", clips)
    seconds = round(sum(sample.clip.duration for sample in clips), 1)
    write_metrics("background", {"clips": len(clips), "seconds": seconds})


if __name__ == "__main__":
    run(main)
