"""Make the README's pictures: `python -m docs.images.make [demo] [studio]`."""

import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from bench.browser import chromium, studio, write_camera
from gesture2vec import GestureSet, Tracker
from gesture2vec.corpora.demo.drawing import draw_clip
from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.takes import isolated
from gesture2vec.formats.overlay import BODY_COLOUR, COLOURS
from gesture2vec.studio.views import bones_view

HERE = Path(__file__).parent
HEIGHT = 720


def tracked(label: str, number: int) -> np.ndarray:
    """A signer late in a gesture, with the skeleton that the tracker finds."""
    truth, signer = isolated(label, number, label, margin=0).clip[:-1], numbered_signer(number)
    pictures = list(draw_clip(truth, signer, HEIGHT))
    with Tracker(every_frame=True) as tracker:
        found = tracker.track(zip(pictures, truth.time, strict=True))
    picture, points = pictures[-1], found.points[-1, :, :2] * HEIGHT
    for part, edges in bones_view(found.layout).items():
        colour = COLOURS.get(part, BODY_COLOUR)
        for bone in points[edges]:
            if not np.isnan(bone).any():
                ends = bone.round().astype(int).tolist()
                cv2.line(picture, *ends, colour, 3, cv2.LINE_AA)
                for end in ends:
                    cv2.circle(picture, end, 5, colour, -1, cv2.LINE_AA)
    middle, half = round(signer.centre[0] * HEIGHT) - 20, round(0.46 * HEIGHT)
    return picture[: HEIGHT * 9 // 10, middle - half : middle + half]


def make_demo() -> None:
    shown = {"wave": 1, "zoom in": 2, "peace": 5, "thumbs up": 3}
    strip = Image.fromarray(np.hstack([tracked(*each) for each in shown.items()]))
    strip.thumbnail((1600, 1600), Image.Resampling.LANCZOS)
    strip.save(HERE / "demo.png", optimize=True)


def make_studio() -> None:
    gestures = GestureSet()
    with Tracker() as tracker:
        for label in ("wave", "swipe left", "peace"):
            for number in (1, 2, 5):
                clip = isolated(f"{label} {number}", number, label, margin=0.4).clip
                frames = zip(draw_clip(clip, numbered_signer(number)), clip.time, strict=True)
                gestures.add(label, [tracker.track(frames)])
    with tempfile.TemporaryDirectory() as folder:
        path, camera = Path(folder, "mine.g2v"), Path(folder, "camera.mjpeg")
        gestures.save(path)
        write_camera(camera, [0.8, "wave", 1.0, "swipe left", 1.0, *["peace"] * 5, 0.8])
        with studio(path) as (address, _), chromium(camera) as browser:
            page = browser.new_page(permissions=["camera"], reduced_motion="reduce")
            page.set_viewport_size({"width": 1240, "height": 910})
            page.goto(address)
            page.click("#camera-start")
            page.wait_for_selector("#live-events li:nth-child(2)", timeout=120_000)
            page.wait_for_selector("#fired:text('peace')", timeout=120_000)
            page.wait_for_timeout(300)
            page.screenshot(path=HERE / "studio.png")


if __name__ == "__main__":
    makers = {"demo": make_demo, "studio": make_studio}
    for name in sys.argv[1:] or makers:
        makers[name]()
