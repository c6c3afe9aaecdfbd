import struct
import zlib

import av
import cv2
import numpy as np
import pytest
from PIL import Image

from gesture2vec import InputError, read
from gesture2vec.formats import video
from gesture2vec.formats.video import camera_frames, read_frames, write_timed_video, write_video
from tests.pose.filming import film
from tests.pose.scenes import timed

# Four colours, so that every turn and flip of it is a different picture.
CARD = np.uint8([[(200, 30, 30), (30, 200, 30)], [(30, 30, 200), (200, 200, 30)]])
CARD = CARD.repeat(24, axis=0).repeat(32, axis=1)
NOISE = timed(np.random.default_rng(0).integers(0, 255, (30, 48, 64, 3), dtype=np.uint8))


def is_card(rgb):
    return rgb.shape == CARD.shape and abs(rgb.astype(int) - CARD).mean() < 8


def refusal(path):
    with pytest.raises(InputError) as caught:
        list(read_frames(path))
    assert str(caught.value).startswith(str(path)) and "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_written_frames_come_back_with_their_colours_and_times(tmp_path, name):
    write_timed_video(tmp_path / name, [(CARD, 0.0), (CARD, 0.05), (CARD, 0.5)])
    frames, times = zip(*read_frames(tmp_path / name), strict=True)
    assert all(map(is_card, frames))
    assert times == pytest.approx([0, 0.05, 0.5], abs=1e-3)


def test_opencv_reads_our_video_at_its_rate(tmp_path):
    write_video(tmp_path / "a.mp4", [CARD] * 30, 15)
    capture = cv2.VideoCapture(str(tmp_path / "a.mp4"))
    assert capture.get(cv2.CAP_PROP_FPS) == pytest.approx(15)
    assert is_card(capture.read()[1][..., ::-1])


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_picture_is_turned_and_flipped_as_a_player_shows_it(tmp_path, degrees, mirrored):
    stored = np.rot90(CARD[:, ::-1] if mirrored else CARD, -degrees // 90)
    setup = lambda stream: stream.set_display_rotation(degrees, hflip=mirrored)  # noqa: E731
    assert is_card(next(read_frames(film(tmp_path / "a.mov", timed([stored]), setup=setup)))[0])


def test_a_photo_is_turned_by_its_exif(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(CARD)).save(tmp_path / "1.jpg", exif=exif)
    assert is_card(next(read_frames(tmp_path))[0])


def test_frames_come_in_counting_order_with_or_without_an_extension(tmp_path):
    for number in range(1, 12):
        name = f"frame_{number}" + ("" if number == 4 else ".png")
        Image.new("L", (8, 8), number).save(tmp_path / name, "PNG")
    frames = [(rgb[0, 0, 0], seconds) for rgb, seconds in read_frames(tmp_path, folder_rate=10)]
    assert frames == [(number + 1, number / 10) for number in range(11)]


def test_time_starts_where_the_player_starts(tmp_path):
    path = film(tmp_path / "a.ts", [(CARD, 100 + seconds) for _, seconds in NOISE])
    assert next(read_frames(path))[1] == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("frames", [1, 2, 30])
@pytest.mark.parametrize(
    ("name", "codec"),
    [
        *(("a.mp4", "libx264"), ("a.avi", "mpeg4"), ("a.wmv", "wmv2"), ("a.flv", "flv")),
        *(("a.mpg", "mpeg2video"), ("a.mts", "libx264"), ("a.webm", "libvpx")),
    ],
)
def test_a_whole_file_is_never_taken_for_a_cut_one(tmp_path, name, codec, frames):
    with av.open(str(tmp_path / name), "w") as file:
        stream = file.add_stream(codec, 25, width=64, height=48)
        for rgb, _ in NOISE[:frames]:
            file.mux(stream.encode(av.VideoFrame.from_ndarray(rgb, "rgb24")))
        file.mux(stream.encode())
    times = [seconds for _, seconds in read_frames(tmp_path / name)]
    assert np.diff(times) == pytest.approx([1 / 25] * (frames - 1), abs=2e-3)


def test_sound_that_outlasts_the_picture_is_no_damage(tmp_path):
    silent = film(tmp_path / "a.mp4", NOISE)
    with av.open(str(silent)) as source, av.open(str(tmp_path / "b.mp4"), "w") as file:
        picture = file.add_stream_from_template(source.streams.video[0])
        sound = file.add_stream("aac", 8000)
        for packet in filter(lambda packet: packet.size, source.demux()):
            packet.stream = picture
            file.mux(packet)
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 40000), np.float32), "fltp", "mono")
        silence.sample_rate, silence.pts = 8000, 0
        file.mux(sound.encode(silence) + sound.encode())
    assert len(list(read_frames(tmp_path / "b.mp4"))) == len(NOISE)


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.75])
@pytest.mark.parametrize("name", ["index last.mp4", "index first.mp4", "a.mkv", "a.avi"])
def test_a_cut_off_video_is_named(tmp_path, name, share):
    muxing = {"movflags": "faststart"} if "first" in name else None
    content = film(tmp_path / name, NOISE, muxing=muxing).read_bytes()
    assert len(list(read_frames(tmp_path / name))) == len(NOISE)
    (tmp_path / name).write_bytes(content[: int(share * len(content))])
    assert "export it again" in refusal(tmp_path / name)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi", "a.ts", "1.jpg", "1.png", "1.ppm"])
def test_damaged_bytes_give_frames_or_one_line(tmp_path, name):
    path = tmp_path / name
    if path.stem == "1":
        Image.fromarray(CARD[::12, ::16]).save(path)
    else:
        film(path, timed([CARD] * 5))
    source = tmp_path if path.stem == "1" else path
    content, rng = np.fromfile(path, dtype=np.uint8), np.random.default_rng(0)
    for _ in range(40):
        damaged = content.copy()
        damaged[rng.integers(0, len(content), 6)] = rng.integers(0, 256, 6)
        damaged.tofile(path)
        try:
            times = [seconds for _, seconds in read_frames(source)]
        except InputError:
            refusal(source)
        else:
            assert times and (np.diff(times) > 0).all()


def test_a_playlist_named_like_a_video_reads_no_other_file(tmp_path):
    film(tmp_path / "private.mp4", NOISE)
    (tmp_path / "a.mp4").write_text("ffconcat version 1.0\nfile private.mp4\n")
    assert "not a readable video" in refusal(tmp_path / "a.mp4")


def test_what_is_no_video_is_named(tmp_path):
    assert "no such file" in refusal(tmp_path / "absent.mp4")
    assert "holds no pictures" in refusal(tmp_path)
    (tmp_path / "1.jpg").write_text("text")
    with pytest.raises(InputError, match=r"1\.jpg: cannot be read as a picture"):
        read(tmp_path)


@pytest.mark.parametrize("side", [9000, 60000])
def test_a_huge_picture_is_refused_by_its_header(tmp_path, side):
    Image.new("L", (1, 1)).save(tmp_path / "1.png")
    png = bytearray((tmp_path / "1.png").read_bytes())
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    (tmp_path / "1.png").write_bytes(png)
    assert "larger than 8192×8192" in refusal(tmp_path)


def test_a_video_past_a_limit_is_refused_before_its_first_frame(tmp_path, monkeypatch):
    huge = film(tmp_path / "huge.mov", timed([np.zeros((8200, 8200, 3), np.uint8)]), "png", "rgb24")
    with pytest.raises(InputError, match="larger than 8192×8192"):
        next(read_frames(huge))
    long = film(tmp_path / "long.mkv", [(CARD, 0), (CARD, 13 * 3600)])
    with pytest.raises(InputError, match="longer than 12 hours"):
        next(read_frames(long))
    monkeypatch.setattr(video, "MAX_GIGABYTES", 1e-7)
    assert "GB; cut it" in refusal(long)


def test_a_camera_gives_rgb_at_increasing_times_and_a_missing_one_is_named(tmp_path):
    frames, times = zip(
        *camera_frames(str(film(tmp_path / "a.mp4", timed([CARD] * 3)))), strict=True
    )
    assert len(frames) == 3 and all(map(is_card, frames))
    assert times[0] == 0 and (np.diff(times) > 0).all()
    with pytest.raises(InputError, match="gives no picture"):
        next(camera_frames(str(tmp_path / "absent")))
