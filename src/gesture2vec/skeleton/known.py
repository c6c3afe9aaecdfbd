"""The layouts known by name, and layouts defined in place."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from gesture2vec.errors import InputError
from gesture2vec.skeleton.layout import Layout, Pairs

SIDES = ("left", "right")
FINGERS = {
    "thumb": ("cmc", "mcp", "ip", "tip"),
    **dict.fromkeys(("index", "middle", "ring", "pinky"), ("mcp", "pip", "dip", "tip")),
}
HAND = ("wrist", *(f"{finger}_{joint}" for finger, joints in FINGERS.items() for joint in joints))

# A chain is joints joined in order; `*` stands for each side in turn.
_HAND_CHAINS = (
    "wrist thumb_cmc thumb_mcp thumb_ip thumb_tip",
    "wrist index_mcp middle_mcp ring_mcp pinky_mcp wrist",
    *(f"{f}_mcp {f}_pip {f}_dip {f}_tip" for f in ("index", "middle", "ring", "pinky")),
)


def hand_joints(side: str) -> tuple[str, ...]:
    """The names of one hand's 21 joints, in MediaPipe's and OpenPose's common order."""
    return tuple(f"{side}_hand_{joint}" for joint in HAND)


def _build(name: str, body: str, chains: list[str], *, hands: bool = False) -> Layout:
    parts = {"body": tuple(body.split())}
    if hands:
        parts |= {f"{side}_hand": hand_joints(side) for side in SIDES}
        chains = chains + [" ".join(f"*_hand_{j}" for j in c.split()) for c in _HAND_CHAINS]
    joints = tuple(joint for part in parts.values() for joint in part)
    edges = [e for c in chains for side in SIDES for e in pairwise(c.replace("*", side).split())]
    return Layout(name, joints, tuple(dict.fromkeys(edges)), _pairs(joints), tuple(parts.items()))


def _pairs(joints: tuple[str, ...]) -> Pairs:
    candidates = ((joint, joint.replace("left", "right")) for joint in joints if "left" in joint)
    return tuple(pair for pair in candidates if pair[1] in joints)


MEDIAPIPE_75 = _build(
    "mediapipe-75",
    """nose left_eye_inner left_eye left_eye_outer right_eye_inner right_eye right_eye_outer
    left_ear right_ear mouth_left mouth_right left_shoulder right_shoulder left_elbow right_elbow
    left_wrist right_wrist left_pinky right_pinky left_index right_index left_thumb right_thumb
    left_hip right_hip left_knee right_knee left_ankle right_ankle left_heel right_heel
    left_foot_index right_foot_index""",
    [
        "nose *_eye_inner *_eye *_eye_outer *_ear",
        "mouth_left mouth_right",
        "left_shoulder right_shoulder",
        "left_hip right_hip",
        "nose mouth_* *_shoulder *_elbow *_wrist *_pinky *_index *_wrist *_thumb",
        "*_shoulder *_hip *_knee *_ankle *_heel *_foot_index *_ankle",
        "*_wrist *_hand_wrist",
        "*_index *_hand_index_mcp",
        "*_pinky *_hand_pinky_mcp",
        "*_thumb *_hand_thumb_tip",
    ],
    hands=True,
)

OPENPOSE_67 = _build(
    "openpose-67",
    """nose neck right_shoulder right_elbow right_wrist left_shoulder left_elbow left_wrist mid_hip
    right_hip right_knee right_ankle left_hip left_knee left_ankle right_eye left_eye right_ear
    left_ear left_foot_index left_small_toe left_heel right_foot_index right_small_toe
    right_heel""",
    [
        "neck nose *_eye *_ear",
        "neck *_shoulder *_elbow *_wrist *_hand_wrist",
        "neck mid_hip *_hip *_knee *_ankle *_foot_index *_small_toe",
        "*_ankle *_heel",
    ],
    hands=True,
)

UTD_20 = _build(
    "utd-20",
    """head neck spine mid_hip left_shoulder left_elbow left_wrist left_palm right_shoulder
    right_elbow right_wrist right_palm left_hip left_knee left_ankle left_foot_index right_hip
    right_knee right_ankle right_foot_index""",
    [
        "head neck spine mid_hip *_hip *_knee *_ankle *_foot_index",
        "neck *_shoulder *_elbow *_wrist *_palm",
    ],
)

NTU_25 = _build(
    "ntu-25",
    """mid_hip spine upper_neck head left_shoulder left_elbow left_wrist left_palm right_shoulder
    right_elbow right_wrist right_palm left_hip left_knee left_ankle left_foot_index right_hip
    right_knee right_ankle right_foot_index neck left_index left_thumb right_index right_thumb""",
    [
        "head upper_neck neck spine mid_hip *_hip *_knee *_ankle *_foot_index",
        "neck *_shoulder *_elbow *_wrist *_palm *_index",
        "*_palm *_thumb",
    ],
)

KNOWN = {layout.name: layout for layout in (MEDIAPIPE_75, OPENPOSE_67, UTD_20, NTU_25)}


def layout_of(description: Layout | str | Mapping[str, Any]) -> Layout:
    """The layout with a known name, or the one that a definition from `describe` gives."""
    if isinstance(description, Layout):
        return description
    if isinstance(description, str):
        if description not in KNOWN:
            raise InputError(f"unknown layout {description!r}; use one of {', '.join(KNOWN)}")
        return KNOWN[description]
    try:
        joints = tuple(description["joints"])
        parts = description.get("parts", {"body": joints})
        return Layout(
            description.get("name", "custom"),
            joints,
            tuple((a, b) for a, b in description.get("edges", ())),
            tuple((a, b) for a, b in description.get("pairs", _pairs(joints))),
            tuple((name, tuple(members)) for name, members in parts.items()),
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(
            f"bad layout definition ({error}); give name, joints, edges, pairs and parts"
        ) from error


def describe(layout: Layout) -> str | dict[str, Any]:
    """A layout as JSON data: its name when it is a known one, its definition otherwise."""
    if KNOWN.get(layout.name) == layout:
        return layout.name
    return {
        "name": layout.name,
        "joints": list(layout.joints),
        "edges": [list(edge) for edge in layout.edges],
        "pairs": [list(pair) for pair in layout.pairs],
        "parts": {name: list(joints) for name, joints in layout.parts},
    }
