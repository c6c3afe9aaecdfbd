"""What can be said of the trunk, the legs and the elbows, for sensors that measure depth."""

from torch import Tensor

from gesture2vec.networks.degrees import Facts, all_of, extent, gain, ramp, swinging
from gesture2vec.networks.normalise import Pick
from gesture2vec.skeleton import Layout
from gesture2vec.skeleton.known import SIDES


def body_facts(points: Tensor, seconds: Tensor, layout: Layout) -> Facts:
    """Facts from normalised points, (clips, frames, joints, 3), and the clips' durations."""

    def pair(joint: str) -> Tensor:
        return Pick(layout, *(f"{side}_{joint}" for side in SIDES))(points)

    shoulders, wrists, hips, knees, ankles = map(
        pair, ("shoulder", "wrist", "hip", "knee", "ankle")
    )
    height = -hips[..., 1].mean(2)
    risen = height[:, -3:].mean(1) - height[:, :3].mean(1)
    trunk = (shoulders - hips).mean(2)
    across = shoulders[:, :, 0] - shoulders[:, :, 1]
    reach = (wrists - shoulders).norm(dim=-1)
    ahead = (shoulders - wrists)[..., 2]
    speed = (wrists - shoulders).diff(dim=1).norm(dim=-1).amax(2) * points.shape[1]
    speed = speed.topk(4).values.mean(1) / seconds
    legs = ramp(extent(knees).norm(dim=-1).amax(1), 0.3, 0.6)
    arms = ramp(extent(wrists - shoulders).norm(dim=-1).amax(1), 1.2, 2.0)
    return {
        "sinking": ramp(extent(height), 0.3, 0.6),
        "crouching": ramp(extent(height) - risen.abs(), 0.3, 0.6),
        "sitting_down": ramp(-risen, 0.3, 0.6),
        "getting_up": ramp(risen, 0.3, 0.6),
        "bouncing": swinging(height, 0.15),
        "leaning": ramp((trunk[..., ::2].norm(dim=-1) / trunk.norm(dim=-1)).amax(1), 0.35, 0.6),
        "turning": ramp(extent(across[..., 2] / across.norm(dim=-1)), 0.5, 1.0),
        "stepping": ramp(extent(ankles[..., ::2]).norm(dim=-1).amax(1), 0.7, 1.4),
        "marching": swinging((knees[:, :, 0] - knees[:, :, 1])[..., 2], 0.6),
        "legs": legs,
        "arms_only": all_of(arms, 1 - legs),
        "reaching_low": ramp((wrists - knees)[..., 1].amax((1, 2)), -0.4, 0.0),
        "reaching_ahead": ramp(ahead.amax((1, 2)), 1.1, 1.5),
        "reaching_high": ramp((shoulders - wrists)[..., 1].amax((1, 2)), 0.6, 1.1),
        "winding_up": ramp(-ahead.amin((1, 2)), 0.1, 0.5),
        "bent_elbows": ramp(reach.amin((1, 2)) / reach.amax((1, 2)), 0.65, 0.4),
        "thrusting": ramp(
            gain(ahead * (wrists[..., 1] < shoulders[..., 1] + 0.8)).amax(1), 0.7, 1.3
        ),
        "fast": ramp(speed, 9, 15),
        "slow": ramp(speed, 8, 5),
    }
