"""Opening and writing corpora."""

import multiprocessing
import resource
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bench.timing import Row, main, wall_seconds
from gesture2vec.formats.corpus import read_corpus, write_corpus
from gesture2vec.skeleton import Clip, Sample


def peak_bytes() -> int:
    """This process's largest memory so far."""
    status = Path("/proc/self/status")
    if status.exists():  # where getrusage would count the parent's peak too
        return 1024 * int(status.read_text().partition("VmHWM:")[2].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


def _open(folder: Path) -> tuple[float, float]:
    """Seconds, and the whole process's peak memory over the arrays' size."""
    samples: list[Sample] = []
    seconds = wall_seconds(lambda: samples.extend(read_corpus(folder)))
    return seconds, peak_bytes() / sum(s.clip.points.nbytes + s.clip.time.nbytes for s in samples)


def _open_in_a_new_process(folder: Path) -> tuple[float, float]:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_open, (folder,))


def rows(data: Path) -> Iterator[Row]:
    wlasl = data / "corpora" / "wlasl"
    if wlasl.is_dir():
        seconds, memory = _open_in_a_new_process(wlasl)
        yield Row("Opening `wlasl`", None, seconds, "s", "3 s")
        yield Row("The same: peak memory over its arrays' size", None, memory, "×", "1.5×")
    rng = np.random.default_rng(0)
    clips = [Clip(rng.random((10, 75, 3)), np.arange(10) / 30) for _ in range(2000)]
    for count in (10_000, 100_000):
        samples = [
            Sample(f"clip-{i}", clips[i % len(clips)], f"sign-{i % 500}") for i in range(count)
        ]
        with TemporaryDirectory() as name:
            folder = Path(name)
            seconds = wall_seconds(
                lambda folder=folder, samples=samples: write_corpus(folder, samples)
            )
            yield Row(f"Writing {count:,} clips of 10 frames", None, seconds, "s", "linear")
            yield Row(
                f"Opening {count:,} clips of 10 frames",
                None,
                _open_in_a_new_process(folder)[0],
                "s",
                "linear",
            )


if __name__ == "__main__":
    main(rows)
