"""Many videos to skeletons: on all cores or on a cluster, and each video once."""

import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import joblib
from rich.console import Console
from rich.progress import track

from gesture2vec.corpora.skeleton_cache import SkeletonCache
from gesture2vec.errors import InputError
from gesture2vec.formats.pictures import FOLDER_RATE
from gesture2vec.formats.skeleton_files import is_skeleton_file, read_skeleton_file
from gesture2vec.formats.video import read_frames
from gesture2vec.pose.estimators import Estimator, EstimatorSettings, open_estimator
from gesture2vec.skeleton import Clip

_worker = threading.local()


@dataclass
class Extraction:
    """The clips in the order of their sources, why the others failed, and how many were new."""

    clips: dict[Path, Clip] = field(default_factory=dict)
    failures: dict[Path, str] = field(default_factory=dict)
    converted: int = 0


def extract(
    sources: Sequence[Path],
    estimator: EstimatorSettings,
    cache: Path,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    max_bad_share: float = 0.1,
    prune: bool = True,
    folder_rate: float = FOLDER_RATE,
) -> Extraction:
    """Read videos, folders of frames and skeleton files. Bad ones are named on standard error.

    Args:
        cache: keeps each video's skeleton as soon as it is made, so a broken run continues.
        workers: processes on this machine; by default one a core.
        cluster: the address of a Dask scheduler, whose workers then do the work.
        max_bad_share: a larger share of bad sources raises `InputError`.
        prune: remove what the cache holds for other sources or settings.
        folder_rate: frames a second in folders of frames.
    """
    store = SkeletonCache(cache, estimator, folder_rate)
    results: dict[Path, Clip | str] = {}
    keys: dict[Path, str] = {}
    for source in dict.fromkeys(sources):
        try:
            if is_skeleton_file(source):
                results[source] = read_skeleton_file(source)
            else:
                keys[source] = store.key(source)
        except (InputError, OSError) as error:
            results[source] = _explain(source, error)
    results |= {source: kept for source, key in keys.items() if (kept := store.load(key))}

    pending = [source for source in keys if source not in results]
    for source, result in _convert_all(pending, estimator, folder_rate, workers, cluster):
        results[source] = result
        if isinstance(result, Clip):
            store.save(keys[source], result)

    extraction = Extraction(
        {source: clip for source in sources if isinstance(clip := results[source], Clip)},
        {source: cause for source in sources if isinstance(cause := results[source], str)},
        sum(isinstance(results[source], Clip) for source in pending),
    )
    _report(list(extraction.failures.values()), len(results), max_bad_share)
    if prune:
        store.keep_only(keys.values())
    return extraction


def _convert_all(
    videos: list[Path],
    settings: EstimatorSettings,
    rate: float,
    workers: int | None,
    cluster: str | None,
) -> Iterator[tuple[Path, Clip | str]]:
    if not videos:
        return
    # OpenPose fills a GPU by itself.
    workers = workers or (1 if settings.name == "openpose" else joblib.cpu_count())
    with ExitStack() as stack:
        if cluster:
            stack.enter_context(_connect(cluster))
            stack.enter_context(joblib.parallel_config("dask"))
        else:
            stack.enter_context(joblib.parallel_config("loky", initializer=_end_with_parent))
        if cluster or min(workers, len(videos)) > 1:
            jobs = -1 if cluster else min(workers, len(videos))
            parallel = joblib.Parallel(jobs, return_as="generator_unordered", batch_size=1)
            task = joblib.delayed(_convert_in_worker)
            done = parallel(task(video, video.absolute(), settings, rate) for video in videos)
        else:
            estimator = stack.enter_context(open_estimator(settings, 1 if workers == 1 else None))
            done = ((video, _convert(video, estimator, rate)) for video in videos)
        console = Console(stderr=True)
        hidden = not console.is_terminal
        yield from track(done, "Skeletons", len(videos), console=console, disable=hidden)


def _connect(address: str) -> AbstractContextManager[object]:
    try:
        from distributed import Client

        return Client(address, timeout=10)
    except ImportError as error:
        raise InputError("a cluster needs Dask; pip install 'gesture2vec[cluster]'") from error
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: no Dask scheduler answers; start one there") from error


def _end_with_parent() -> None:
    """Workers would outlive a killed parent, holding their memory and its terminal."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _convert_in_worker(
    name: Path, video: Path, settings: EstimatorSettings, rate: float
) -> tuple[Path, Clip | str]:
    """A worker keeps its estimator, which takes longer to start than a short clip does to read."""
    if getattr(_worker, "settings", None) != settings:
        cv2.setNumThreads(1)
        _worker.estimator = open_estimator(settings, threads=1)
        _worker.settings = settings
    result = _convert(video, _worker.estimator, rate)
    return name, result.replace(str(video), str(name)) if isinstance(result, str) else result


def _convert(video: Path, estimator: Estimator, rate: float) -> Clip | str:
    try:
        return estimator.track(read_frames(video, rate))
    except InputError as error:
        return str(error)


def _explain(source: Path, error: InputError | OSError) -> str:
    if isinstance(error, InputError):
        return str(error)
    return f"{source}: cannot be read ({error.strerror}); check the file and its permissions"


def _report(failures: list[str], total: int, max_bad_share: float) -> None:
    if total == 1 and failures and max_bad_share < 1:
        raise InputError(failures[0])
    for failure in failures:
        print(f"skipped {failure}", file=sys.stderr)
    if len(failures) > max_bad_share * total:
        raise InputError(
            f"{len(failures)} of {total} files are bad, more than the allowed {max_bad_share:.0%}; "
            f"the first is {failures[0]}"
        )
    if failures:
        print(f"skipped {len(failures)} of {total} files", file=sys.stderr)
