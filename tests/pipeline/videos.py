"""One performance, filmed and saved in many ways. A case writes it to a folder."""

from fractions import Fraction
from functools import cache

import av
import cv2
import numpy as np
from PIL import Image

import gesture2vec as g2v
from gesture2vec.corpora.demo.takes import take
from gesture2vec.skeleton.transforms import points_at
from tests.pose.filming import film
from tests.pose.scenes import SIGNER, passed_by, pictures

SCRIPT = take("as people bring it", SIGNER, [0.2, "stop", 0.4, "thumbs up", 0.3])
TIMES = SCRIPT.clip.time


def shot(times=TIMES, **size):
    scene = g2v.Clip(points_at(SCRIPT.clip, times), times)
    return list(zip(pictures(scene, **size), times, strict=True))


clean = cache(shot)


def edited(edit):
    return ((edit(rgb), seconds) for rgb, seconds in clean())


def at_rate(rate):
    return shot(np.arange(0, TIMES[-1], 1 / rate))


def turned(degrees):
    def save(folder):
        frames = edited(lambda rgb: np.rot90(rgb, -degrees // 90))
        return film(folder / "a.mov", frames, setup=lambda s: s.set_display_rotation(degrees))

    return save


def framed(width, height):
    def pad(rgb):
        down, across = (height - rgb.shape[0]), (width - rgb.shape[1]) // 2
        return cv2.copyMakeBorder(rgb, down, 0, across, across, cv2.BORDER_REPLICATE)

    return lambda folder: film(folder / "a.mp4", edited(pad))


def wide_pixels(folder):
    def setup(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(3, 2)

    return film(folder / "a.mp4", edited(lambda rgb: cv2.resize(rgb, (320, 360))), setup=setup)


def variable_rate(folder):
    times = np.random.default_rng(0).choice([1 / 30, 1 / 15, 1 / 10], 100).cumsum()
    return film(folder / "a.mp4", shot(np.r_[0, times[times < TIMES[-1]]]))


def restamped(back):
    stamps = TIMES.copy()
    stamps[5::5] = TIMES[np.arange(5, len(TIMES), 5) - back]
    return lambda folder: film(folder / "a.mkv", clean(), stamps=stamps)


def browser_webm(folder):
    path = film(folder / "a.webm", clean(), "libvpx", muxing={"live": "1"})
    with av.open(str(path)) as file:
        assert file.duration is None
    return path


def gif(folder):
    first, *rest = (Image.fromarray(rgb).quantize(method=2) for rgb, _ in at_rate(100 / 7))
    first.save(folder / "a.gif", save_all=True, append_images=rest, duration=70)
    return folder / "a.gif"


def numbered_frames(parent):
    (folder := parent / "frames").mkdir()
    for number, (rgb, _) in enumerate(at_rate(30), start=1):
        Image.fromarray(rgb).save(folder / f"{number}.JPG", quality=90)
    for litter in (".DS_Store", "Thumbs.db", "._1.JPG"):
        (folder / litter).write_bytes(b"\0" * 64)
    return folder


def four_k(folder):
    def enlarge(rgb):
        wide = cv2.copyMakeBorder(rgb, 0, 0, 80, 80, cv2.BORDER_REPLICATE)
        return cv2.resize(wide, (3840, 2160))

    return film(folder / "a.mp4", edited(enlarge))


def with_a_passer_by(folder):
    frames = passed_by([rgb for rgb, _ in clean()], scale=0.9, in_front=False)
    return film(folder / "a.mp4", zip(frames, TIMES, strict=True))


def with_nobody_at_first(folder):
    frames = (
        (rgb if seconds > 0.1 else np.full_like(rgb, 90), seconds) for rgb, seconds in clean()
    )
    return film(folder / "a.mp4", frames)


# The clean clip is 4:3, at 15 frames a second.
CASES = {
    "clean": lambda folder: film(folder / "a.mp4", clean()),
    "a passer-by": with_a_passer_by,
    "nobody at first": with_nobody_at_first,
    **{f"turned {degrees}": turned(degrees) for degrees in (90, 180, 270)},
    "16:9": framed(640, 360),
    "9:16": framed(480, 854),
    "non-square pixels": wide_pixels,
    "30 fps": lambda folder: film(folder / "a.mp4", at_rate(30)),
    "60 fps": lambda folder: film(folder / "a.mp4", at_rate(60)),
    "variable rate": variable_rate,
    "repeated timestamps": restamped(back=1),
    "backward timestamps": restamped(back=3),
    "browser WebM": browser_webm,
    "10-bit HEVC": lambda folder: film(folder / "a.mov", clean(), "libx265", "yuv420p10le"),
    "GIF": gif,
    "4K": four_k,
    "numbered frames": numbered_frames,
    "Greek, blanks and capitals": lambda folder: film(folder / "Γειά σου 100%d.MP4", clean()),
}
