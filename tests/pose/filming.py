"""Video files with the quirks that cameras, phones and browsers give them."""

from fractions import Fraction

import av
import numpy as np

TICK = Fraction(1, 1000)
QUICK = {
    "libx264": {"preset": "ultrafast", "crf": "18"},
    "libx265": {"preset": "ultrafast", "crf": "18", "x265-params": "log-level=none"},
    "libvpx": {"deadline": "realtime", "cpu-used": "8", "b": "3M"},
}


def film(path, frames, codec="libx264", pixels="yuv420p", muxing=None, setup=None, stamps=None):
    """Encode (rgb, seconds) pairs. `setup` edits the stream; `stamps` replaces the times."""
    with av.open(str(path), "w", options=muxing) as file:
        stream = None
        for index, (rgb, seconds) in enumerate(frames):
            if stream is None:
                stream = file.add_stream(codec, 15, QUICK.get(codec))
                encoder = stream.codec_context
                encoder.height, encoder.width = rgb.shape[:2]
                encoder.pix_fmt, encoder.time_base, encoder.thread_count = pixels, TICK, 1
                if setup:
                    setup(stream)
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(rgb), "rgb24")
            frame.pts, frame.time_base = round(seconds / TICK), TICK
            for packet in stream.encode(frame):
                if stamps is not None:  # the muxer insists only that decoding times do not fall
                    packet.pts, packet.dts = round(stamps[index] / TICK), 0
                file.mux(packet)
        file.mux(stream.encode())
    return path
