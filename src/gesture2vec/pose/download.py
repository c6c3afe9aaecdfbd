"""MediaPipe's networks (Apache-2.0), taken once from the last wheel that carries them."""

import hashlib
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError

FOLDER_VARIABLE = "GESTURE2VEC_NETWORKS"
WHEEL = "mediapipe-0.10.21-cp311-cp311-manylinux_2_28_x86_64.whl"
# Fixed tags give every platform the same wheel. Nothing in it is installed or run.
PIP_DOWNLOAD = (
    "pip download mediapipe==0.10.21 --no-deps --only-binary=:all: --implementation=cp "
    "--python-version=3.11 --abi=cp311 --platform=manylinux_2_28_x86_64"
)
SHA256 = {
    "pose_detection": "9ba9dd3d42efaaba86b4ff0122b06f29c4122e756b329d89dca1e297fd8f866c",
    "pose_landmark_full": "e9a5c5cb17f736fafd4c2ec1da3b3d331d6edbe8a0d32395855aeb2cdfd64b9f",
    "hand_recrop": "67d996ce96f9d36fe17d2693022c6da93168026ab2f028f9e2365398d8ac7d5d",
    "hand_landmark_full": "11c272b891e1a99ab034208e23937a8008388cf11ed2a9d776ed3d01d0ba00e3",
    "palm_detection_full": "1b14e9422c6ad006cde6581a46c8b90dd573c07ab7f3934b5589e7cea3f89a54",
}


def networks_folder() -> Path:
    """Where the networks are kept."""
    return Path(os.environ.get(FOLDER_VARIABLE) or user_cache_path("gesture2vec") / "networks")


def network_bytes(name: str) -> bytes:
    """A network's verified content. All are fetched when it is missing or damaged."""
    folder = networks_folder()
    if content := _verified(folder, name):
        return content
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        if not _verified(folder, name):  # another process may have fetched it meanwhile
            _fetch(folder)
    if content := _verified(folder, name):
        return content
    raise InputError(_how_to_supply(folder, f"{WHEEL} holds a different {name} network"))


def _verified(folder: Path, name: str) -> bytes | None:
    path = folder / f"{name}.tflite"
    content = path.read_bytes() if path.is_file() else b""
    return content if hashlib.sha256(content).hexdigest() == SHA256[name] else None


def _fetch(folder: Path) -> None:
    if (folder / WHEEL).is_file():
        _unpack(folder / WHEEL, folder)
        return
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--dest", scratch, "--retries=1", "--no-input", "--disable-pip-version-check"]
        pip = [sys.executable, "-m", *PIP_DOWNLOAD.split(), *options]
        if subprocess.run(pip, capture_output=True, cwd=scratch, check=False).returncode:
            raise InputError(_how_to_supply(folder, "could not download MediaPipe's networks"))
        _unpack(Path(scratch, WHEEL), folder)


def _unpack(wheel: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(wheel) as archive:
            for member in map(Path, archive.namelist()):
                if member.suffix == ".tflite" and member.stem in SHA256:
                    with replacing(folder / member.name) as draft:
                        draft.write_bytes(archive.read(member.as_posix()))
    except zipfile.BadZipFile as error:
        raise InputError(_how_to_supply(folder, f"{WHEEL} is damaged")) from error


def _how_to_supply(folder: Path, cause: str) -> str:
    return (
        f"{folder}: {cause}; run `{PIP_DOWNLOAD}` where there is a network, and put the wheel in "
        f"this folder or in one that {FOLDER_VARIABLE} names"
    )
