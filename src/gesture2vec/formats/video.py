"""Videos, folders of frames and cameras, as upright RGB frames with their times."""

import itertools
import time
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.formats.pictures import (
    FOLDER_RATE,
    MAX_PIXELS,
    TOO_LARGE,
    frame_files,
    read_picture,
    working_size,
)
from gesture2vec.formats.timestamps import increasing

Frame = NDArray[np.uint8]

VIDEO_SUFFIXES = {
    *(".mp4", ".m4v", ".mov", ".3gp", ".webm", ".mkv", ".avi", ".gif"),
    *(".mpg", ".mpeg", ".mts", ".m2ts", ".ts", ".wmv", ".flv", ".ogv", ".mxf"),
}
CONTAINERS = "mov,matroska,avi,gif,mpeg,mpegts,mpegvideo,asf,flv,ogg,mxf,h264,hevc,ivf"
# One thread, because the bytes would otherwise depend on the number of cores.
H264 = "libx264", {"crf": "20", "preset": "veryfast", "threads": "1"}
VP9 = "libvpx-vp9", {"crf": "24", "deadline": "realtime", "cpu-used": "8", "threads": "1"}
MAX_HOURS = 12
MAX_GIGABYTES = 500


def is_video(path: Path) -> bool:
    """Whether a path is a folder of frames, or a file that is named like a video."""
    if path.is_dir():
        return bool(frame_files(path))
    return path.suffix.lower() in VIDEO_SUFFIXES and not path.name.startswith("._")


def video_files(path: Path) -> list[Path]:
    """The files that hold a video: itself, or a folder's frames. Refuses what is past a limit."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder; check the path")
    if not path.is_dir():
        if path.stat().st_size > MAX_GIGABYTES * 1e9:
            raise InputError(f"{path}: larger than {MAX_GIGABYTES} GB; cut it into parts")
        return [path]
    if not (files := frame_files(path)):
        raise InputError(f"{path}: holds no pictures; give a video or a folder of frames")
    _check_duration(path, len(files) / FOLDER_RATE)
    return files


def read_frames(path: Path, folder_rate: float = FOLDER_RATE) -> Iterator[tuple[Frame, float]]:
    """Each frame of a video or a folder as a player shows it, with its time in seconds."""
    files = video_files(path)
    if path.is_dir():
        yield from ((read_picture(file), i / folder_rate) for i, file in enumerate(files))
        return
    yield from read_open_video(str(path.absolute()), path)


def read_open_video(source: str | BinaryIO, path: Path) -> Iterator[tuple[Frame, float]]:
    """The frames of a video file, by its name or already open. Messages name `path`."""
    # A playlist in a video's guise must not make us read other files, or the network.
    options = {
        "protocol_whitelist": "file",
        "format_whitelist": CONTAINERS,
        "max_pixels": str(MAX_PIXELS),
    }
    try:
        with av.open(source, "r", options=options) as file:
            yield from _shown_frames(path, file)
    except av.FFmpegError as error:
        raise _damaged(path, f"not a readable video ({error.strerror})") from error


def _video_stream(path: Path, file: InputContainer) -> av.VideoStream:
    """The main video stream, ready to decode, if it is within the limits."""
    stream = file.streams.best("video")
    if not isinstance(stream, av.VideoStream) or stream.codec_context is None:
        raise _damaged(path, "holds no video that can be decoded")
    _check_duration(path, (file.duration or 0) / av.time_base)
    decoder = stream.codec_context
    if not 0 < decoder.width * decoder.height <= MAX_PIXELS:  # FFmpeg zeroes a size past the limit
        raise InputError(f"{path}: the picture is damaged or {TOO_LARGE}; export it again")
    decoder.options = {"max_pixels": str(MAX_PIXELS)}
    decoder.thread_count = 1  # cores go to the networks, and to other videos
    return stream


def _shown_frames(path: Path, file: InputContainer) -> Iterator[tuple[Frame, float]]:
    stream = _video_stream(path, file)
    pixel_shape = float(stream.sample_aspect_ratio or 1)
    start = (file.start_time or 0) / av.time_base
    rate = stream.guessed_rate
    period = 1 / float(rate if rate and 1 <= rate <= 240 else FOLDER_RATE)
    frames = _decode(path, file, stream)
    stamped = ((frame, np.nan if frame.time is None else frame.time - start) for frame in frames)
    converter, matrix = VideoReformatter(), None
    for frame, seconds in increasing(stamped, period):
        _check_duration(path, seconds)
        matrix = _display_matrix(frame) if matrix is None else matrix
        width, height = working_size(path, frame.width * pixel_shape, frame.height)
        rgb = converter.reformat(frame, width, height, "rgb24", threads=1).to_ndarray()
        yield _upright(np.asarray(rgb, dtype=np.uint8), matrix), seconds
    if matrix is None:
        raise _damaged(path, "holds no frames")


def _decode(path: Path, file: InputContainer, stream: av.VideoStream) -> Iterator[av.VideoFrame]:
    """A stream's frames. A cut-off file ends within a packet, or sooner than it says."""
    end, cut = 0.0, False
    for packet in file.demux():  # of every stream, since the sound may go on for longer
        stamp = packet.dts if packet.pts is None else packet.pts
        if packet.size and stamp is not None and packet.time_base:
            end = max(end, float((stamp + (packet.duration or 0)) * packet.time_base))
            cut = packet.is_corrupt
        if packet.stream is stream:
            yield from stream.decode(packet)
    stated = (file.duration or 0) / av.time_base
    missing = stated - end + min(file.start_time or 0, 0) / av.time_base
    # Recorders write the time at which they were stopped, which is a little after the last frame.
    if cut or (end and missing > np.clip(stated / 5, 0.25, 1.0)):
        raise _damaged(path, f"cut off after {end:.1f} s")


def _display_matrix(frame: av.VideoFrame) -> NDArray[np.int32]:
    """How a player turns and flips the picture: shown (x, y) = stored (x, y) @ matrix."""
    data = frame.side_data.get("DISPLAYMATRIX")
    if data is None:
        return np.eye(2, dtype=np.int32)
    return np.frombuffer(bytes(data), dtype=np.int32).reshape(3, 3)[:2, :2]


def _upright(rgb: Frame, matrix: NDArray[np.int32]) -> Frame:
    if abs(matrix[0, 1]) > abs(matrix[0, 0]):
        rgb, matrix = np.asarray(cv2.transpose(rgb), dtype=np.uint8), matrix[::-1]
    for axis, flip_code in enumerate((1, 0)):
        if matrix[axis, axis] < 0:
            rgb = np.asarray(cv2.flip(rgb, flip_code), dtype=np.uint8)
    return rgb


def _check_duration(path: Path, seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise InputError(f"{path}: longer than {MAX_HOURS} hours; cut it into parts")


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(f"{path}: {cause}; copy or export it again")


def camera_frames(camera: int | str) -> Iterator[tuple[Frame, float]]:
    """A camera's frames, by its number or device, with the seconds since the first of them."""
    # Silent, since we say it in one line. Older OpenCV has this function at its top level.
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)
    capture = cv2.VideoCapture(int(camera) if str(camera).isdecimal() else camera)
    try:
        capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)  # a slow reader drops frames and does not lag
        working, bgr = capture.read()
        if not working:
            raise InputError(f"camera {camera}: gives no picture; check that it is there and free")
        start = now = time.perf_counter()
        while working:
            yield np.asarray(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB), dtype=np.uint8), now - start
            working, bgr = capture.read()
            now = time.perf_counter()
    finally:
        capture.release()


def write_video(path: Path, frames: Iterable[Frame], rate: float) -> None:
    """Write RGB frames, evenly spaced, as H.264 (VP9 in a `.webm`)."""
    write_timed_video(path, ((frame, i / rate) for i, frame in enumerate(frames)), rate)


def write_timed_video(path: Path, frames: Iterable[tuple[Frame, float]], rate: float = 30) -> None:
    """Write RGB frames at their own times. `rate` is the nominal one."""
    frames = iter(frames)
    if (first := next(frames, None)) is None:
        raise InputError(f"{path}: there are no frames to write; give a longer span")
    height, width = (side - side % 2 for side in first[0].shape[:2])  # 4:2:0 needs even sides
    codec, options = VP9 if path.suffix.lower() == ".webm" else H264
    tick, converter = Fraction(1, 90_000), VideoReformatter()
    with replacing(path) as draft, av.open(str(draft), "w") as file:
        stream = file.add_stream(codec, Fraction(rate).limit_denominator(1001), dict(options))
        assert isinstance(stream, av.VideoStream)
        encoder = stream.codec_context
        encoder.width, encoder.height, encoder.pix_fmt = width, height, "yuv420p"
        encoder.time_base = tick
        for rgb, seconds in itertools.chain([first], frames):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(rgb[:height, :width]), "rgb24")
            frame = converter.reformat(frame, width, height, "yuv420p", threads=1)
            frame.pts, frame.time_base = round(seconds / tick), tick
            file.mux(stream.encode(frame))
        file.mux(stream.encode())
