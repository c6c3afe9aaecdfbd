"""The .pose files of the pose-format library: pixels, one frame rate, no timestamps."""

import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pose_format import Pose, PoseHeader
from pose_format.numpy import NumPyPoseBody
from pose_format.pose_header import PoseHeaderComponent, PoseHeaderDimensions
from pose_format.utils.reader import BufferReader

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading
from gesture2vec.skeleton import Clip, Layout, layout_of
from gesture2vec.skeleton.known import HAND, KNOWN, MEDIAPIPE_75, OPENPOSE_67
from gesture2vec.skeleton.transforms import points_at

MAX_BYTES = 2 * 2**30
WRITTEN_PIXELS = 1000
# Tools rescale x and y and leave z. A body this many times deeper than wide is in two units.
IMPLAUSIBLE_DEPTH = 10

# The part that each of pose-format's components holds.
PARTS = {
    MEDIAPIPE_75: {
        "POSE_LANDMARKS": "body",
        "LEFT_HAND_LANDMARKS": "left_hand",
        "RIGHT_HAND_LANDMARKS": "right_hand",
    },
    OPENPOSE_67: {
        "pose_keypoints_2d": "body",
        "hand_left_keypoints_2d": "left_hand",
        "hand_right_keypoints_2d": "right_hand",
    },
}
_OPENPOSE_BODY = """Nose Neck RShoulder RElbow RWrist LShoulder LElbow LWrist MidHip RHip RKnee
    RAnkle LHip LKnee LAnkle REye LEye REar LEar LBigToe LSmallToe LHeel RBigToe RSmallToe RHeel"""
_OPENPOSE_HAND = """BASE T_STT T_BCMC T_MCP T_IP I_CMC I_MCP I_PIP I_DIP M_CMC M_MCP M_PIP M_DIP
    R_CMC R_MCP R_PIP R_DIP P_CMC P_MCP P_PIP P_DIP"""
_MEDIAPIPE_HAND = [
    joint.upper().replace("_", "_FINGER_" if joint.startswith(("index", "middle", "ring")) else "_")
    for joint in HAND
]
# Each component's names for its part's joints, in our order.
POINTS = {
    "POSE_LANDMARKS": [joint.upper() for joint in dict(MEDIAPIPE_75.parts)["body"]],
    "LEFT_HAND_LANDMARKS": _MEDIAPIPE_HAND,
    "RIGHT_HAND_LANDMARKS": _MEDIAPIPE_HAND,
    "pose_keypoints_2d": _OPENPOSE_BODY.split(),
    "hand_left_keypoints_2d": _OPENPOSE_HAND.split(),
    "hand_right_keypoints_2d": _OPENPOSE_HAND.split(),
}


def read_pose(path: Path) -> Clip:
    """The first person in a .pose file. Points are matched by name, so reduced files work."""
    with reading(path, "a .pose file", "export it again", MAX_BYTES), np.errstate(all="ignore"):
        pose = _whole_pose(path.read_bytes())
        layout = _layout(pose.header)
        source, target = _matching_points(pose.header, layout)
        data, size = np.ma.getdata(pose.body.data), pose.header.dimensions
        if not (data.size and 0 < pose.body.fps < np.inf):
            raise InputError("it has no frames, or no frame rate; export it again")
        confidence = np.zeros((len(data), len(layout.joints)), np.float32)
        confidence[:, target] = pose.body.confidence[:, 0, source]
        points = np.full((*confidence.shape, 3), np.nan, np.float32)
        points[:, target, : data.shape[-1]] = data[:, 0, source] / (size.height or 1)
        points[~(confidence > 0)] = np.nan
        if layout == MEDIAPIPE_75:
            points[..., 2] = _mediapipe_depth(points, size.width)
        return Clip(points, np.arange(len(data)) / pose.body.fps, layout, confidence)


def write_pose(path: Path, clip: Clip) -> None:
    """Write a clip at its mean frame rate, starting at time zero."""
    if not len(clip) or not "".join((clip.layout.name, *clip.layout.joints)).isascii():
        raise InputError(f"{path}: .pose needs frames, and ASCII joint names; write .parquet")
    times = np.linspace(clip.time[0], clip.time[-1], len(clip))
    rate = (len(clip) - 1) / (times[-1] - times[0]) if len(clip) > 1 else 1 / clip.frame_seconds
    points = points_at(clip, times) * WRITTEN_PIXELS
    seen = ~np.isnan(points[..., 0])
    width = int(np.clip(points[seen, 0].max(initial=0), WRITTEN_PIXELS, 2**16 - 1))
    if clip.layout == MEDIAPIPE_75:
        points[..., 2] /= width
    flat = bool(np.isnan(points[..., 2]).all())
    data = np.where(seen[..., None], points, 0)[:, None, :, : 2 if flat else 3]
    components = _components(clip.layout, "XYC" if flat else "XYZC")
    header = PoseHeader(0.2, PoseHeaderDimensions(width, WRITTEN_PIXELS), components)
    body = NumPyPoseBody(rate, data, _confidence(clip, times, seen)[:, None])
    with replacing(path) as draft, draft.open("wb") as file:
        Pose(header, body).write(file)


def _whole_pose(data: bytes) -> Pose:
    """pose-format counts a version 0.1 file's frames by its size, so it misreads a cut-off one."""
    pose, reader = Pose.read(data), BufferReader(data)
    if round(PoseHeader.read(reader).version, 3) == 0.1:
        _, stated_frames = struct.unpack_from("<HH", data, reader.read_offset)
        if len(pose.body.data) < stated_frames:
            raise InputError("it is cut off; copy it again")
    return pose


def _layout(header: PoseHeader) -> Layout:
    names = [component.name for component in header.components]
    for layout, parts in PARTS.items():
        if parts.keys() & names:
            return layout
    if len(names) != 1:
        raise InputError(
            f"its components {names[:4]} are unknown; export MediaPipe's or OpenPose's"
        )
    joints, limbs = header.components[0].points, header.components[0].limbs
    edges = [(joints[a], joints[b]) for a, b in limbs]
    return KNOWN.get(names[0]) or layout_of({"name": names[0], "joints": joints, "edges": edges})


def _named_joints(layout: Layout) -> dict[str, dict[str, int]]:
    """For each component, the position in `layout` of each named point."""
    if layout not in PARTS:
        return {layout.name: {joint: index for index, joint in enumerate(layout.joints)}}
    return {
        name: dict(zip(POINTS[name], layout.part(part).tolist(), strict=True))
        for name, part in PARTS[layout].items()
    }


def _matching_points(header: PoseHeader, layout: Layout) -> tuple[list[int], list[int]]:
    """The positions, in the file and in the layout, of the points that both have."""
    joints = _named_joints(layout)
    found = [joints.get(c.name, {}).get(point) for c in header.components for point in c.points]
    matches = {source: target for source, target in enumerate(found) if target is not None}
    if not matches:
        raise InputError(f"none of its points is a joint of {layout.name}; keep the points' names")
    return list(matches), list(matches.values())


def _mediapipe_depth(points: NDArray[np.float32], width: int) -> NDArray[np.float32]:
    """z in the unit of x and y. The file has it in picture widths, perhaps from another origin."""
    depth = points[..., 2] * (width or 1)
    origins = {
        "body": ["left_hip", "right_hip"],
        "left_hand": ["left_hand_wrist"],
        "right_hand": ["right_hand_wrist"],
    }
    for name, origin in origins.items():
        part = MEDIAPIPE_75.part(name)
        depth[:, part] -= np.nan_to_num(
            depth[:, MEDIAPIPE_75.indices(origin)].mean(1, keepdims=True)
        )
        z, xy = depth[:, part], points[:, part, :2]
        if (
            np.isfinite(z).any()
            and np.nanmedian(abs(z)) > IMPLAUSIBLE_DEPTH * np.nanstd(xy, axis=(0, 1)).sum()
        ):
            depth[:, part] = np.nan
    return depth


def _confidence(clip: Clip, times: NDArray[np.float64], seen: NDArray[np.bool_]) -> NDArray:
    """Zero means not seen in this format, so a joint that is seen gets more."""
    if clip.confidence is None:
        return seen.astype(np.float32)
    nearest = np.interp(times, clip.time, np.arange(len(clip))).round().astype(np.intp)
    return seen * np.fmax(clip.confidence[nearest], 1e-6)


def _components(layout: Layout, point_format: str) -> list[PoseHeaderComponent]:
    components = []
    for name, joints in _named_joints(layout).items():
        local = {joint: position for position, joint in enumerate(joints.values())}
        limbs = [(local[a], local[b]) for a, b in layout.edge_indices if a in local and b in local]
        components.append(
            PoseHeaderComponent(name, list(joints), limbs, [(255, 0, 0)], point_format)
        )
    return components
