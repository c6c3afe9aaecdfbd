"""MS-G3D beside the direct transcription of its equations, on one core. Needs no data."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path

import torch
from torch import Tensor

from bench.timing import Row, cpu_seconds, main
from gesture2vec.networks.msg3d import MSG3DConfig
from gesture2vec.skeleton.known import MEDIAPIPE_75
from tests.networks.transcription import transcription

THESIS = MSG3DConfig()
COMPACT = MSG3DConfig(channels=(24, 48, 96), scales=3, windows=(3,))

Forward = Callable[[Tensor], Tensor]


def infer(forward: Forward, x: Tensor) -> None:
    with torch.no_grad():
        forward(x)


def step(forward: Forward, x: Tensor) -> None:
    forward(x).square().sum().backward()


def peak_megabytes(work: Callable[[], None]) -> float:
    """The most memory that tensors made by `work` hold at one time."""
    with torch.autograd.profiler.profile(profile_memory=True) as profile:
        work()
    events = sorted(profile.kineto_results.events(), key=lambda event: event.start_ns())
    return max(accumulate(e.nbytes() for e in events if e.name() == "[memory]")) / 1e6


def compare(config: MSG3DConfig, x: Tensor, work: Callable, measure: Callable) -> list[float]:
    """The transcription's cost a clip, then ours."""
    model = config.build(MEDIAPIPE_75, x.shape[-1]).train(work is step)
    costs = []
    for forward in (partial(transcription, model, config, MEDIAPIPE_75), model):
        model.zero_grad()
        costs.append(measure(partial(work, forward, x)) / len(x))
    return costs


def rows(data: Path) -> Iterator[Row]:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    long, short = torch.randn(2, 144, 75, 3), torch.randn(16, 16, 75, 9)
    twice, often = partial(cpu_seconds, repeats=2), partial(cpu_seconds, repeats=6)
    for work, costs, unit, target in [
        ("thesis, inference", (THESIS, long, infer, twice), "s", "1.5×"),
        ("thesis, training", (THESIS, long, step, twice), "s", "1.5×"),
        ("thesis, peak memory in training", (THESIS, long, step, peak_megabytes), "MB", "2×"),
        ("compact, training", (COMPACT, short, step, often), "s", "2×"),
    ]:
        baseline, ours = compare(*costs)
        yield Row(f"MS-G3D, {work}, a clip", baseline, ours, unit, target)
    torch.set_num_threads(threads)


if __name__ == "__main__":
    main(rows)
