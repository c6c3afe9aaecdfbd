"""The studio's frame rate and latency, as its own page measures them, and the cost of a change."""

import re
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

from bench.browser import chromium, studio, write_camera
from bench.timing import Row, main, wall_seconds
from gesture2vec.corpora.demo.synthetic import perform_script, random_sign, random_signer
from gesture2vec.recognition.gesture_set import GestureSet

SECONDS = 12
# One hand, two hands and rest, as a 640×480 camera at 30 frames a second.
PERFORMANCE = (0.3, "wave", "zoom in", "clap", 0.3, "swipe left", "raise", 0.3)


def enrol(path: Path, count: int) -> None:
    rng, gestures = np.random.default_rng(0), GestureSet()
    for number in range(count):
        script = [0.1, random_sign(rng), 0.1]
        takes = [perform_script(script, random_signer(rng), rng, rate=30)[0] for _ in range(3)]
        gestures.add(f"gesture {number}", takes)
    gestures.save(path)


def readings(page: Page) -> Iterator[tuple[int, ...]]:
    """Each second's frames, and its median milliseconds from capture to the drawn skeleton."""
    page.click("#camera-start")
    page.wait_for_selector("#rate")
    page.wait_for_timeout(2000)
    for _ in range(SECONDS):
        page.wait_for_timeout(1000)
        yield tuple(map(int, re.findall(r"\d+", page.text_content("#rate"))))


def session(folder: Path, count: int) -> Iterator[Row]:
    path = folder / f"{count}.g2v"
    enrol(path, count)
    with studio(path) as (address, _), chromium(folder / "camera.mjpeg") as browser:
        page = browser.new_context(permissions=["camera"]).new_page()
        page.goto(address)
        rates, lags = zip(*readings(page), strict=True)
        page.click("#camera-stop")
        change = {"action": "sensitivity", "value": 0.6}
        saving = wall_seconds(lambda: page.request.post(f"{address}/edit", data=change), repeats=3)
    work = f"Studio, {count} gestures"
    yield Row(f"{work}: frame rate", None, statistics.mean(rates), "a second", "at least 25")
    yield Row(f"{work}: frame to overlay", None, statistics.median(lags), "ms", "under 150")
    yield Row(f"{work}: saving a change", None, 1000 * saving, "ms")


def rows(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        write_camera(Path(folder) / "camera.mjpeg", PERFORMANCE)
        for count in (4, 100):
            yield from session(Path(folder), count)


if __name__ == "__main__":
    main(rows)
