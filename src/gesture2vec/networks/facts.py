"""What can be said of a gesture, measured from its skeleton.

Each fact is a degree of truth from 0 to 1, or NaN when the clip cannot tell: a clip without a
body says nothing of places, and one without hands nothing of their shapes.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

from gesture2vec.networks.body_facts import body_facts
from gesture2vec.networks.degrees import (
    Facts,
    all_of,
    any_of,
    extent,
    for_a_while,
    gain,
    ramp,
    swinging,
)
from gesture2vec.networks.normalise import Normalise, first_seen
from gesture2vec.networks.sampling import Sampling, sample
from gesture2vec.networks.stroke import CLIP_FRAMES, USUAL_NOSE_HEIGHT, Stroke, find_strokes
from gesture2vec.skeleton import Clip, Layout

CLIPS_AT_ONCE = 256

# Centre and half size, in shoulder widths, for the right hand of someone of usual build.
PLACES = {
    "overhead": ((-0.3, -1.6), (1.0, 0.5)),
    "forehead": ((-0.1, -0.85), (0.3, 0.2)),
    "face": ((0.0, -0.58), (0.22, 0.22)),
    "chin": ((0.0, -0.36), (0.22, 0.16)),
    "cheek": ((-0.24, -0.46), (0.16, 0.2)),
    "ear": ((-0.48, -0.68), (0.25, 0.3)),
    "neck": ((0.0, -0.14), (0.22, 0.16)),
    "shoulder": ((-0.62, -0.15), (0.32, 0.32)),
    "far_shoulder": ((0.48, 0.0), (0.25, 0.3)),
    "chest": ((-0.1, 0.25), (0.5, 0.36)),
    "side": ((-1.45, 0.1), (0.45, 0.8)),
    "belly": ((-0.1, 0.9), (0.6, 0.3)),
    "raised": ((-0.4, -0.7), (1.0, 0.8)),
}


def measure_facts(clips: Sequence[Clip], layout: Layout) -> Facts:
    """Every fact by name, each of shape (clips,).

    A layout without fingers is a depth sensor's, and has facts of the body in their place.
    """
    starts = range(0, len(clips), CLIPS_AT_ONCE)
    batches = [_measure(clips[start : start + CLIPS_AT_ONCE], layout) for start in starts]
    return {name: torch.cat([batch[name] for batch in batches]) for name in batches[0]}


def _measure(clips: Sequence[Clip], layout: Layout) -> Facts:
    points = Normalise(layout)(sample(clips, layout, Sampling(frames=CLIP_FRAMES)))
    seconds = torch.tensor([clip.duration for clip in clips])
    stroke = find_strokes(points, seconds, layout)
    hand = Hand(stroke.hand)
    has_fingers = len(layout.part("right_hand"))
    details = shapes(hand) | bearings(hand) if has_fingers else body_facts(points, seconds, layout)
    return rhythms(stroke, hand) | details | places(stroke) | paths(stroke) | pairs(stroke)


def turns(track: Tensor) -> Tensor:
    """The area swept about the middle, in circles of its size; + is the signer's clockwise."""
    x, y = (track - track.mean(1, keepdim=True))[..., :2].unbind(-1)
    size = extent(track[..., :2]).norm(dim=-1)
    swept = (y[:, :-1] * x[:, 1:] - x[:, :-1] * y[:, 1:]).sum(1)
    return swept / (torch.pi / 4 * size**2 + 1e-6) * ramp(size, 0.1, 0.25)


class Hand:
    """A hand's measures in each frame, in palm lengths. Fingers run from index to little."""

    def __init__(self, joints: Tensor) -> None:
        joints = torch.cat([joints[..., :2], first_seen(joints[..., 2:], 0.0)], -1)
        joints = joints - joints[:, :, :1]
        joints = joints / joints[:, :, 9, None].norm(dim=-1, keepdim=True).clamp(min=1e-6)
        fingers = joints[:, :, 5:].unflatten(2, (4, 4))
        knuckles, tips, thumb = fingers[..., 0, :], fingers[..., 3, :], joints[:, :, 4]
        bones = fingers.diff(dim=3).norm(dim=-1).sum(-1).clamp(min=1e-6)
        self.reach = (tips.norm(dim=-1) - knuckles.norm(dim=-1)) / bones
        self.straightness = (tips - knuckles).norm(dim=-1) / bones
        self.to_thumb = (tips - thumb[:, :, None]).norm(dim=-1)
        self.gaps = tips.diff(dim=2).norm(dim=-1)
        self.thumb_out = (thumb - knuckles[:, :, 1]).norm(dim=-1)
        self.thumb = normalize(thumb - joints[:, :, 2], dim=-1)
        self.along = joints[:, :, 9]
        self.facing = normalize(knuckles[:, :, 0].cross(knuckles[:, :, 3], dim=-1), dim=-1)


def shapes(hand: Hand) -> Facts:
    up = ramp(hand.reach, 0.35, 0.7)
    index, middle, ring, little = up.unbind(-1)
    thumb = ramp(hand.thumb_out, 0.65, 0.95)
    open_hand, fist = up.amin(-1), ramp(hand.reach.amax(-1), 0.4, 0.1)
    spread = ramp(hand.gaps.sum(-1), 0.85, 1.2)
    half_closed = all_of(ramp(hand.reach, 0.0, 0.2), ramp(hand.reach, 0.85, 0.65))
    crooked = ramp(hand.straightness, 0.92, 0.8)
    pinch = all_of(ramp(hand.to_thumb[..., 0], 0.5, 0.25), ramp(hand.reach[..., 0], -0.1, 0.15))
    last_two_down = all_of(1 - ring, 1 - little)
    point, two = all_of(index, 1 - middle, last_two_down), all_of(index, middle, last_two_down)
    degrees = {
        "open": open_hand,
        "flat": all_of(open_hand, 1 - spread),
        "spread": all_of(ramp(up.mean(-1), 0.5, 0.8), spread),
        "fist": fist,
        "thumb": all_of(fist, thumb),
        "thumb_up": all_of(fist, thumb, ramp(-hand.thumb[..., 1], 0.3, 0.7)),
        "thumb_down": all_of(fist, thumb, ramp(hand.thumb[..., 1], 0.2, 0.6)),
        "point": point,
        "corner": all_of(point, thumb),
        "hook": all_of(half_closed[..., 0], crooked[..., 0], ramp(hand.reach[..., 1], 0.15, -0.05)),
        "two": two,
        "victory": all_of(two, ramp(hand.gaps[..., 0], 0.3, 0.5)),
        "three": any_of(all_of(index, middle, ring, 1 - little), all_of(two, thumb)),
        "four": all_of(open_hand, ramp(hand.thumb_out, 0.65, 0.45)),
        "little": all_of(little, 1 - index, 1 - middle, 1 - thumb),
        "phone": all_of(little, 1 - index, 1 - middle, thumb),
        "horns": all_of(index, little, 1 - middle, 1 - ring),
        "pinch": pinch,
        "ring": all_of(pinch, ring, little),
        "bunched": all_of(ramp(hand.to_thumb.mean(-1), 0.7, 0.45), half_closed.mean(-1)),
        "curved": all_of(half_closed, crooked).mean(-1).square(),
        "bent": all_of(half_closed, 1 - crooked).mean(-1).square(),
    }
    return {name: for_a_while(degree) for name, degree in degrees.items()}


def bearings(hand: Hand) -> Facts:
    across, down, back = hand.facing.unbind(-1)
    cosines = {
        "palm_forward": -back,
        "palm_back": back,
        "palm_up": -down,
        "palm_down": down,
        "palm_sideways": across.abs(),
        "upright": -hand.along[..., 1],
        "level": hand.along[..., 0].abs(),
        "hanging": hand.along[..., 1],
    }
    return {name: for_a_while(ramp(cosine, 0.4, 0.8)) for name, cosine in cosines.items()}


def places(stroke: Stroke) -> Facts:
    touching = first_seen(stroke.hand[:, :, [4, 8, 12, 9], :2].mean(2), stroke.lead[..., :2])
    x, y = touching.unbind(-1)
    nose_x, nose_y = stroke.nose[:, None].unbind(-1)
    # Necks differ, and heads lean.
    neck = (-nose_y / USUAL_NOSE_HEIGHT).clamp(0.6, 1.6)
    at = torch.stack([x - nose_x * ramp(y, 0.1, -0.3), torch.where(y < 0, y / neck, y)], -1)
    return {
        name: for_a_while(ramp(((at - torch.tensor(c)) / torch.tensor(r)).norm(dim=-1), 1.7, 0.7))
        for name, (c, r) in PLACES.items()
    }


def paths(stroke: Stroke) -> Facts:
    x, y, z = stroke.lead.unbind(-1)
    size = extent(stroke.lead[..., :2]).norm(dim=-1)
    towards = {"up": -y, "down": y, "inward": x, "outward": -x, "forward": -z, "back": z}
    facts = {
        name: all_of(ramp(gain(track), 0.1, 0.3), ramp(gain(track) / (size + 1e-6), 0.3, 0.6))
        for name, track in towards.items()
    }
    # A large circle's first and last quarters look like the way there and back.
    short, whole = turns(stroke.lead), 0.7 * turns(stroke.whole)
    rounds = torch.where(short.abs() > whole.abs(), short, whole) * (1 - 2 * stroke.left.int())
    return facts | {
        "leftward": torch.where(stroke.left, facts["outward"], facts["inward"]),
        "rightward": torch.where(stroke.left, facts["inward"], facts["outward"]),
        "diagonal": ramp(all_of(gain(x).maximum(gain(-x)), gain(y).maximum(gain(-y))), 0.15, 0.35),
        "circle": ramp(rounds.abs(), 0.35, 0.7),
        "clockwise": ramp(rounds, 0.35, 0.7),
        "anticlockwise": ramp(-rounds, 0.35, 0.7),
        "large": ramp(size, 0.5, 0.9),
        "small": ramp(size, 0.55, 0.3),
    }


def pairs(stroke: Stroke) -> Facts:
    both = ramp(stroke.both, 0.25, 0.6)
    lead, other = stroke.lead[..., :2], stroke.other[..., :2]
    distance = (lead - other).norm(dim=-1)
    in_step = torch.cosine_similarity(lead[..., 1].diff(dim=1), other[..., 1].diff(dim=1))
    activity = extent(other).norm(dim=-1) / (extent(lead).norm(dim=-1) + 0.05)
    degrees = {
        "together": ramp(gain(-distance), 0.1, 0.4),
        "apart": ramp(gain(distance), 0.1, 0.4),
        "touching": ramp(distance.amin(1), 0.55, 0.3),
        "meeting": all_of(ramp(distance.amin(1), 0.6, 0.35), swinging(distance, 0.25)),
        "alternating": all_of(ramp(in_step, 0, -0.5), ramp(extent(other[..., 1]), 0.08, 0.2)),
        "supported": all_of(ramp(activity, 0.5, 0.25), ramp(distance.amin(1), 0.7, 0.4)),
        "crossed": for_a_while(ramp(lead[..., 0] - other[..., 0], 0, 0.25)),
    }
    return {
        "one_hand": 1 - both,
        "both_hands": both,
        "left_hand": (1 - both) * stroke.left,
        "right_hand": (1 - both) * ~stroke.left,
    } | {name: all_of(both, degree.nan_to_num()) for name, degree in degrees.items()}


def rhythms(stroke: Stroke, hand: Hand) -> Facts:
    # Fingertips show a wave or a nod that the palm hardly takes part in.
    x, y, _ = (stroke.lead + 0.3 * hand.along.nan_to_num()).unbind(-1)
    openness = (hand.reach.mean(-1) + hand.reach[..., 0] + hand.to_thumb[..., 0]) / 3
    swings = {
        "side_to_side": swinging(x, 0.16),
        "up_and_down": swinging(y, 0.16),
        "to_and_fro": swinging(stroke.lead[..., 2], 0.35),
        "flexing": swinging(openness, 0.36),
    }
    twisting = ramp(extent(hand.facing[:, 2:-2]).amax(-1), 0.7, 1.3)
    reshaping = ramp(extent(openness[:, 2:-2]), 0.15, 0.4)
    travelling = ramp(extent(torch.stack([x, y], -1)[:, 2:-2]).norm(dim=-1), 0.12, 0.35)
    return swings | {
        "repeated": any_of(*swings.values()),
        "closing": ramp(gain(-openness), 0.12, 0.35),
        "opening": ramp(gain(openness), 0.12, 0.35),
        "twisting": twisting,
        "still": 1 - any_of(travelling, twisting, reshaping),
    }
