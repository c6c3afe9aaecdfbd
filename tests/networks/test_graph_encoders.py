import copy

import pytest
import torch
from pydantic import ValidationError

from gesture2vec.networks.graph import disentangled_adjacency
from gesture2vec.networks.graph_windows import windowed_graph_convolution
from gesture2vec.networks.msg3d import MSG3DConfig
from gesture2vec.networks.stgcn import STGCNConfig, spatial_partitions
from gesture2vec.skeleton import layout_of
from gesture2vec.skeleton.known import MEDIAPIPE_75, UTD_20
from tests.networks.transcription import transcription

CHAIN = layout_of({"joints": "abcde", "edges": ["ab", "bc", "cd", "de"]})
NARROW = {"channels": (6, 12, 24)}
CASES = {
    "published": (MSG3DConfig(**NARROW), MEDIAPIPE_75, 16),
    "text": (MSG3DConfig(**NARROW, windows=(8,), dilations=(1, 2, 2)), UTD_20, 21),
    "compact": (MSG3DConfig(**NARROW, scales=3, windows=(3,)), UTD_20, 16),
    "shorter than a window": (MSG3DConfig(**NARROW, dilations=(2, 3, 1)), UTD_20, 3),
}


def trained_looking(config, layout):
    """A model in which no weight, residual matrix or statistic has its neutral starting value."""
    torch.manual_seed(0)
    model = config.build(layout, 3)
    for values in model.state_dict().values():
        if values.is_floating_point():
            values += 0.05 * torch.randn_like(values)
    return model


@pytest.mark.parametrize(("config", "layout", "frames"), CASES.values(), ids=CASES)
def test_msg3d_infers_what_its_equations_give(config, layout, frames):
    model, x = trained_looking(config, layout).eval(), torch.randn(2, frames, len(layout.joints), 3)
    with torch.no_grad():
        expected = transcription(model, config, layout, x)
        torch.testing.assert_close(model(x), expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize(("config", "layout", "frames"), CASES.values(), ids=CASES)
def test_msg3d_learns_what_its_equations_give(config, layout, frames):
    ours = trained_looking(config, layout).double()
    direct, x = copy.deepcopy(ours), torch.randn(2, frames, len(layout.joints), 3).double()
    ours(x).square().sum().backward()
    transcription(direct, config, layout, x).square().sum().backward()
    for a, b in zip(ours.parameters(), direct.parameters(), strict=True):
        torch.testing.assert_close(a.grad, b.grad, rtol=1e-4, atol=1e-4)
    for name, statistic in ours.named_buffers():
        if "running" in name:
            torch.testing.assert_close(statistic, direct.get_buffer(name), rtol=1e-5, atol=1e-5)


def test_half_precision_gives_the_same_windows_to_its_own_accuracy():
    torch.manual_seed(0)
    operands = torch.randn(5, 16, 2, 6), torch.randn(2, 25, 25), torch.randn(2, 6, 6)
    exact = windowed_graph_convolution(*operands, stride=2, dilation=1)
    with torch.autocast("cpu", torch.bfloat16):
        rounded = windowed_graph_convolution(*operands, stride=2, dilation=1)
    assert (rounded - exact).norm() < 0.01 * exact.norm()


def test_a_scale_joins_only_joints_at_its_distance():
    adjacency = disentangled_adjacency(CHAIN, 3)
    assert torch.equal(adjacency[0], torch.eye(5))
    # Two hops: a has itself and c; c has itself, a and e.
    torch.testing.assert_close(adjacency[2, 0], torch.tensor([1 / 2, 0, 6**-0.5, 0, 0]))


def test_stgcn_parts_neighbours_by_their_side_of_the_centre():
    itself, inward, outward = spatial_partitions(CHAIN)[:, 1] > 0
    assert [part.nonzero().item() for part in (itself, inward, outward)] == [1, 2, 0]


def test_stgcn_has_nine_layers_and_256_features():
    model = STGCNConfig().build(UTD_20, 3)
    assert len(model.layers) == 9
    assert model(torch.randn(2, 10, 20, 3)).shape == (2, model.dimensions) == (2, 256)


@pytest.mark.parametrize("config", [MSG3DConfig(**NARROW), STGCNConfig(channels=(4, 8))])
def test_a_clip_is_encoded_alike_in_any_batch_even_without_edges(config):
    model, x = config.build(layout_of({"joints": "abc"}), 3).eval(), torch.randn(3, 9, 3, 3)
    torch.testing.assert_close(model(x)[1:2], model(x[1:2]))


@pytest.mark.parametrize("values", [{"channels": (8, 16, 32)}, {"dilations": (1,)}, {"scales": 0}])
def test_an_impossible_size_is_refused(values):
    with pytest.raises(ValidationError, match=next(iter(values))):
        MSG3DConfig(**values)
