"""A real studio and a real Chromium, with the demo signer as the camera."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from gesture2vec.corpora.demo.drawing import draw_clip
from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.takes import Step, take
from gesture2vec.skeleton.transforms import resample

CAMERA_RATE = 30  # at which Chromium plays a Motion JPEG file
CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)


def write_camera(path: Path, steps: Sequence[Step], height: int = 480) -> None:
    """Write the `.mjpeg` file that the camera plays in a loop from when it is next turned on."""
    clip = resample(take(str(steps), 1, steps).clip, CAMERA_RATE)
    with path.open("wb") as file:
        for picture in draw_clip(clip, numbered_signer(1), height):
            Image.fromarray(picture).save(file, "JPEG", quality=85)


@contextmanager
def studio(path: Path, port: int = 0) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Run `gesture2vec studio`, and give its address and its process. It is killed at the end."""
    arguments = ["studio", str(path), "--port", str(port), "--no-browser"]
    command = [sys.executable, "-m", "gesture2vec.cli", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield _address(process.stderr), process
        finally:
            process.kill()
            sys.stderr.write(process.stderr.read())


def _address(output: Iterable[str]) -> str:
    for line in output:
        if address := re.search(r"http://127\S+", line):
            return address[0]
        sys.stderr.write(line)
    raise RuntimeError("the studio did not start")


@contextmanager
def chromium(camera: Path) -> Iterator[Browser]:
    """Headless Chromium, whose camera shows the file from `write_camera`."""
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
