"""Folders of frames, and the limits on a picture's size."""

import os
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading

FOLDER_RATE = 30
PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff", ".ppm"}
MAX_PIXELS = 8192 * 8192
TOO_LARGE = "larger than 8192×8192 pixels"
# The networks see crops of 256 pixels, so larger pictures cost time and add nothing.
WORKING_PIXELS = 1920 * 1080


def frame_files(folder: Path) -> list[Path]:
    """A folder's pictures in counting order, `2.jpg` before `10.jpg`."""
    with os.scandir(folder) as entries:
        names = [entry.name for entry in entries if _is_frame(entry.name) and entry.is_file()]
    return [folder / name for name in sorted(names, key=_counting_order)]


def _is_frame(name: str) -> bool:
    stem, dot, suffix = name.rpartition(".")
    if not dot:  # some of GSL's frames lack their extension
        return name[-1].isdigit()
    return not name.startswith(".") and bool(stem) and f".{suffix.lower()}" in PICTURE_SUFFIXES


def _counting_order(name: str) -> tuple[list[int | str], str]:
    pieces = re.split(r"(\d+)", name.casefold())
    return [int(piece) if piece.isdecimal() else piece for piece in pieces], name


def working_size(path: Path, width: float, height: float) -> tuple[int, int]:
    """The size at which a picture is handed on. Refuses one past the limit."""
    if width * height > MAX_PIXELS:
        raise _too_large(path)
    scale = min(1.0, (WORKING_PIXELS / (width * height)) ** 0.5)
    return max(1, round(width * scale)), max(1, round(height * scale))


def _too_large(path: Path) -> InputError:
    return InputError(f"{path}: the picture is {TOO_LARGE}; scale it down")


def read_picture(path: Path) -> NDArray[np.uint8]:
    """A picture as upright RGB."""
    with reading(path, "a picture", "replace or remove it"):
        try:
            image = Image.open(path)
        except Image.DecompressionBombError as error:
            raise _too_large(path) from error
        with image:
            image.thumbnail(working_size(path, *image.size))
            ImageOps.exif_transpose(image, in_place=True)
            return np.asarray(image.convert("RGB"))
