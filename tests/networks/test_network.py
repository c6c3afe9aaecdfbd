import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from gesture2vec.corpora.invented import invented_signs
from gesture2vec.errors import InputError
from gesture2vec.networks.features import JointFeatures
from gesture2vec.networks.losses import entropic_open_set_loss
from gesture2vec.networks.msg3d import MSG3DConfig
from gesture2vec.networks.network import Network, NetworkConfig
from gesture2vec.networks.sampling import Sampling, sample
from gesture2vec.networks.saved import VERSION, load_network, save_network
from gesture2vec.networks.stgcn import STGCNConfig
from gesture2vec.networks.temporal import TemporalConfig
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.known import KNOWN, MEDIAPIPE_75
from gesture2vec.skeleton.transforms import convert, mirror, resample, stretch

ENCODERS = [
    TemporalConfig(width=32, depth=2, path_width=32),
    TemporalConfig(width=32, readers=2, phases=3, dimensions=24, lead_first=True, flat=True),
    MSG3DConfig(channels=(6, 12), dilations=(1, 1), scales=2),
    STGCNConfig(channels=(4, 8)),
]
CLIPS = [sample.clip for sample in invented_signs(3, 2)]


@pytest.fixture(params=ENCODERS, ids=lambda encoder: encoder.kind)
def network(request):
    torch.manual_seed(0)
    return Network(NetworkConfig(encoder=request.param, labels=("a", "β")))


def without(clip, where):
    points = clip.points.copy()
    points[where] = np.nan
    return Clip(points, clip.time)


@pytest.mark.parametrize("hidden", [np.s_[:0], np.s_[:, :33], np.s_[:, 33:], np.s_[..., 2]])
def test_position_and_size_in_the_picture_do_not_matter(network, hidden):
    clips = [without(clip, hidden) for clip in CLIPS]
    moved = [Clip(clip.points * 37 + [100, -5, 0], clip.time + 9) for clip in clips]
    embeddings = network.infer(clips)[0]
    assert np.isfinite(embeddings).all() and embeddings.std(axis=0).max() > 0
    np.testing.assert_allclose(network.infer(moved)[0], embeddings, atol=2e-3)


def test_a_result_does_not_depend_on_the_batch(network):
    alone = np.concatenate([network.infer([clip])[0] for clip in CLIPS])
    np.testing.assert_allclose(network.infer(CLIPS)[0], alone, atol=1e-5)


def test_other_layouts_single_frames_and_empty_pictures_are_embedded(network):
    clips = [convert(CLIPS[0], layout) for layout in KNOWN.values()]
    clips += [CLIPS[0][:1], without(CLIPS[0], np.s_[:])]
    assert np.isfinite(network.infer(clips)[0]).all()


def test_the_hand_stream_can_be_blind_to_mirrors_and_depth():
    network = Network(NetworkConfig(encoder=ENCODERS[1]))
    plain = network.infer(CLIPS)[0]
    mirrored = network.infer([mirror(clip) for clip in CLIPS])[0]
    np.testing.assert_allclose(mirrored[:, :48], plain[:, :48], atol=1e-5)
    assert np.abs(mirrored - plain)[:, 48:].max() > 1e-3
    flat = network.infer([without(clip, np.s_[..., 2]) for clip in CLIPS])[0]
    np.testing.assert_allclose(flat, plain, atol=1e-5)


def test_an_embedding_is_the_mean_of_three_views():
    config = NetworkConfig(encoder=ENCODERS[1], sampling=Sampling(frames=10), view=6)
    network, points = Network(config).eval(), sample(CLIPS, MEDIAPIPE_75, config.sampling)
    views = [network.embed(points[:, at : at + 6]) for at in (0, 2, 4)]
    torch.testing.assert_close(network.embed(points), sum(views) / 3)


def test_sampling_goes_by_time_and_agrees_with_the_numpy_transform():
    clip = resample(CLIPS[1], 60)
    uneven = clip[np.r_[0:10, 10 : len(clip) - 1 : 2, len(clip) - 1]]
    even, thinned = sample([clip, uneven], MEDIAPIPE_75, Sampling(frames=8)).numpy()
    np.testing.assert_allclose(even, stretch(clip, 8), atol=1e-5)
    np.testing.assert_allclose(thinned, even, atol=0.02)


def test_the_thesis_sampling_pads_with_unseen_frames():
    clip = CLIPS[0]
    points = sample([clip], MEDIAPIPE_75, Sampling(frames=144, rate=15))[0].numpy()
    np.testing.assert_allclose(points[: len(clip)], clip.points, atol=1e-5)
    assert np.isnan(points[len(clip) :]).all()


def test_a_missing_hand_lies_on_the_body_joints_it_is_attached_to():
    points = torch.tensor(without(CLIPS[0], np.s_[:, 54:]).points)[None]
    features = JointFeatures(MEDIAPIPE_75, detailed=False)(points)
    torch.testing.assert_close(features[:, :, [54, 58, 59, 71]], points[:, :, [16, 22, 20, 18]])


def test_entropic_loss_follows_equation_2_23():
    logits = torch.tensor([[0.5, 0.3, 0.2], [0.7, 0.2, 0.1]]).log()
    background = -np.log([0.7, 0.2, 0.1]).mean()
    for weight in (1, 1 / 3):
        loss = entropic_open_set_loss(logits, torch.tensor([1, 3]), known=3, weight=weight)
        assert loss.item() == pytest.approx((-np.log(0.3) + weight * background) / 2)


def test_a_saved_network_gives_the_same_outputs(network, tmp_path):
    save_network(tmp_path, network)
    loaded = load_network(tmp_path)
    assert loaded.config == network.config
    np.testing.assert_array_equal(loaded.infer(CLIPS)[1], network.infer(CLIPS)[1])


def test_a_network_takes_a_layout_defined_in_place():
    layout = replace(KNOWN["utd-20"], name="mine")
    definition = {"name": "mine", "joints": layout.joints, "edges": layout.edges}
    network = Network(NetworkConfig(encoder=ENCODERS[2], layout=definition))
    assert np.isfinite(network.infer([convert(CLIPS[0], layout)])[0]).all()


def test_damaged_and_newer_models_are_refused_by_name(tmp_path):
    save_network(tmp_path, Network(NetworkConfig(encoder=ENCODERS[0])))
    weights, config = tmp_path / "model.safetensors", tmp_path / "config.json"
    data = bytearray(weights.read_bytes())
    data[-9] ^= 1
    weights.write_bytes(data)
    with pytest.raises(InputError, match=r"model\.safetensors: damaged"):
        load_network(tmp_path)
    config.write_text(json.dumps(json.loads(config.read_bytes()) | {"version": VERSION + 1}))
    with pytest.raises(InputError, match="newer gesture2vec"):
        load_network(tmp_path)
