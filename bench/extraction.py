"""Video to skeletons: cost and quality beside stock Holistic, two cores, and a long recording."""

import multiprocessing
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import av
import cv2
import numpy as np
import psutil

from bench.timing import Row, cpu_seconds, main, wall_seconds
from gesture2vec import Clip, Tracker, load_model
from gesture2vec.corpora.extraction import extract
from gesture2vec.evaluation.few_shot import few_shot_accuracy
from gesture2vec.formats.video import read_frames, write_video
from gesture2vec.pose.estimators import EstimatorSettings
from gesture2vec.pose.holistic import Holistic
from gesture2vec.pose.runtime import Network

# Built by `make holistic`.
HOLISTIC_PYTHON = Path(__file__).parents[1] / ".venv-holistic/bin/python"


def rows(data: Path) -> Iterator[Row]:
    cv2.setNumThreads(1)
    # Take 0 of each colour served for tuning, so it is left out.
    colours = sorted(data.glob("videos/colours/*/000[1-9].mp4"))
    with tempfile.TemporaryDirectory() as scratch:
        yield from beside_stock("colours", colours, "2.5×", few_shot=True)
        yield from beside_stock("ninja-a1", [data / "videos/ninja-a1.mp4"], "2×")
        for name, videos in variants(data, Path(scratch)).items():
            yield from beside_stock(name, videos)
        yield from two_cores(colours[::2], Path(scratch))
        yield from long_recording(colours[0], Path(scratch))


def variants(data: Path, scratch: Path) -> dict[str, list[Path]]:
    """Further takes of the colours: at twice the speed, at half the rate, and enlarged."""
    recipes = {"fast motion": (5, 2, 30, 1), "15 fps": (6, 2, 15, 1), "1080p": (7, 1, 30, 3)}
    made: dict[str, list[Path]] = {name: [] for name in recipes}
    for name, (take, step, rate, zoom) in recipes.items():
        for video in sorted(data.glob(f"videos/colours/*/000{take}.mp4")):
            made[name].append(scratch / f"{name} {video.parent.name}.mp4")
            frames = islice(read_frames(video), 0, None, step)
            sized = (cv2.resize(rgb, None, fx=zoom, fy=zoom) for rgb, _ in frames)
            write_video(made[name][-1], sized, rate)
    return made


def run_stock(videos: list[Path]) -> tuple[list[Clip], float]:
    """Stock's skeletons, and its process's CPU seconds without the start."""
    with Holistic(str(HOLISTIC_PYTHON)) as holistic:
        process = psutil.Process(holistic.process.pid)
        before = sum(process.cpu_times()[:2])
        clips = [holistic.track(read_frames(video)) for video in videos]
        return clips, sum(process.cpu_times()[:2]) - before


def run_ours(videos: list[Path], *, every_frame: bool = False) -> tuple[list[Clip], float]:
    tracker = Tracker(every_frame=every_frame, threads=1)
    before = time.process_time()
    return [tracker.track(read_frames(video)) for video in videos], time.process_time() - before


def beside_stock(
    name: str, videos: list[Path], target: str = "", *, few_shot: bool = False
) -> Iterator[Row]:
    (stock, stock_seconds), (ours, seconds) = run_stock(videos), run_ours(videos)
    decoding = cpu_seconds(lambda: [None for video in videos for _ in read_frames(video)])
    theirs, mine = (np.concatenate([clip.points for clip in clips]) for clips in (stock, ours))
    ms = 1000 / len(mine)
    baseline = (stock_seconds + decoding) * ms
    yield Row(f"Skeletons, {name}: CPU a frame", baseline, seconds * ms, "ms", target)
    if target:
        floor = decoding + hands(theirs) * hand_network_seconds()
        yield Row("– floor: decoding, and the hand network once a hand", baseline, floor * ms, "ms")
    yield Row("– hands found, of stock's", None, 100 * hands(mine) / hands(theirs), "%", "≥ 99")
    shoulders = np.linalg.norm(theirs[:, 11, :2] - theirs[:, 12, :2], axis=-1, keepdims=True)
    deviation = 100 * np.linalg.norm((mine - theirs)[:, 33:, :2], axis=-1) / shoulders
    for percentile, limit in ((50, 0.4), (95, 7)):
        value = float(np.nanpercentile(deviation, percentile))
        yield Row(f"– hand deviation, percentile {percentile}", None, value, "%", f"≤ {limit}")
    if few_shot:
        model, labels = load_model(), [video.parent.name for video in videos]
        errors = [1 - few_shot_accuracy(model.embed(c), labels).mean for c in (stock, ours)]
        yield Row("– 1-shot accuracy lost", None, 100 * (errors[1] - errors[0]), "points", "≤ 1")


def hands(points: np.ndarray) -> int:
    return int(np.isfinite(points[:, [33, 54], 0]).sum())


def hand_network_seconds() -> float:
    network = Network("hand_landmark_full", 1, (0, 1, 2))
    crop = np.zeros((network.pixels, network.pixels, 3), dtype=np.uint8)
    return cpu_seconds(lambda: network(crop), repeats=20)


def two_cores(videos: list[Path], scratch: Path) -> Iterator[Row]:
    def folder(workers: int) -> float:
        cache = scratch / f"cache{workers}"
        return wall_seconds(lambda: extract(videos, EstimatorSettings(), cache, workers=workers))

    def live(threads: int) -> float:
        tracker = Tracker(threads=threads)
        return wall_seconds(lambda: [tracker.track(each) for each in streams], repeats=2)

    yield Row("Skeletons of a folder, 2 cores against 1", folder(1), folder(2), "s", "1.8×")
    streams = [list(read_frames(video)) for video in videos[::8]]
    ms = 1000 / sum(map(len, streams))
    yield Row("One live stream, 2 cores against 1", live(1) * ms, live(2) * ms, "ms", "1.4×")


def long_recording(video: Path, scratch: Path) -> Iterator[Row]:
    """An empty room in which someone signs once a minute, through the real networks."""
    sign = [rgb for rgb, _ in read_frames(video)][::2]
    minute = scratch / "minute.mp4"
    write_video(minute, sign + [np.full_like(sign[0], 90)] * (1800 - len(sign)), 30)
    for minutes in (6, 60):
        recording = scratch / f"{minutes}.mp4"
        repeat(minute, minutes, recording)
        with multiprocessing.get_context("spawn").Pool(1) as fresh:
            seconds, peak, result = fresh.apply(cost_of_extracting, (recording,))
        yield Row(f"Skeletons of {minutes} minutes: CPU a minute", None, seconds / minutes, "s")
        yield Row("– peak memory beyond the skeleton itself", None, (peak - result) / 1e6, "MB")


def repeat(minute: Path, times: int, path: Path) -> None:
    with av.open(str(minute)) as source, av.open(str(path), "w") as target:
        stream = target.add_stream_from_template(source.streams.video[0])
        for turn in range(times):
            source.seek(0)
            for packet in filter(lambda packet: packet.size, source.demux()):
                shift = round(60 * turn / packet.time_base)
                packet.pts, packet.dts, packet.stream = (
                    packet.pts + shift,
                    packet.dts + shift,
                    stream,
                )
                target.mux(packet)


def cost_of_extracting(video: Path) -> tuple[float, int, int]:
    """CPU seconds, the process's peak bytes, and the skeleton's bytes. Linux only."""
    cv2.setNumThreads(1)
    before = time.process_time()
    clip = extract([video], EstimatorSettings(), video.with_suffix(""), workers=1).clips[video]
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    return time.process_time() - before, peak, clip.points.nbytes + clip.time.nbytes


if __name__ == "__main__":
    main(rows)
