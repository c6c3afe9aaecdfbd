"""Clocks, and the table that every benchmark prints."""

import argparse
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Row:
    """One cost, ours beside the baseline's where there is one. Lower is better."""

    work: str
    baseline: float | None
    ours: float
    unit: str
    target: str = ""

    def __str__(self) -> str:
        baseline = "" if self.baseline is None else f"{self.baseline:.4g} {self.unit}"
        ratio = "" if self.baseline is None else f"{self.baseline / self.ours:.2f}×"
        return (
            f"| {self.work} | {baseline} | {self.ours:.4g} {self.unit} | {ratio} | {self.target} |"
        )


def _best(clock: Callable[[], float], work: Callable[[], object], repeats: int) -> float:
    def once() -> float:
        start = clock()
        work()
        return clock() - start

    return min(once() for _ in range(repeats))


def cpu_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least CPU time that this process spent on `work`."""
    return _best(time.process_time, work, repeats)


def wall_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least time that `work` took."""
    return _best(time.perf_counter, work, repeats)


def main(*benchmarks: Callable[[Path], Iterable[Row]]) -> None:
    """Run benchmarks and print their rows as a Markdown table."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the real data")
    data = parser.parse_args().data
    print("| Work | Baseline | Ours | Ratio | Target |\n|---|---|---|---|---|")
    for rows in benchmarks:
        for row in rows(data):
            print(row, flush=True)
