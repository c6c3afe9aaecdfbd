import json
from pathlib import Path

import numpy as np
import pytest
import torch
from torch.nn import functional as F

from gesture2vec.networks.export import export_onnx
from gesture2vec.networks.network import Network, NetworkConfig

# The temporal encoder is exported with the starter model, among the commands' tests.
ENCODERS = {
    "msg3d": {"kind": "msg3d", "channels": (6,), "dilations": (1,), "windows": (3,)},
    "stgcn": {"kind": "stgcn", "channels": (8,)},
}


@pytest.mark.parametrize("encoder", ENCODERS.values(), ids=ENCODERS)
def test_onnxruntime_matches_torch_at_any_batch_size(tmp_path, monkeypatch, encoder):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    torch.manual_seed(0)
    network = Network(NetworkConfig(encoder=encoder, labels=("a", "ΓΕΙΑ"))).eval()
    export_onnx(tmp_path / "model.onnx", network)
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")

    points = torch.rand(5, 16, 75, 3)
    points[0, :, :33] = points[1, :, 33:] = points[2, ..., 2] = points[3, 4:9, 54:] = torch.nan
    for batch in (points, points[:1]):
        embedding, logits = session.run(["embedding", "logits"], {"points": batch.numpy()})
        with torch.no_grad():
            np.testing.assert_allclose(
                embedding, F.normalize(network.embed(batch)), atol=1e-4, equal_nan=False
            )
            np.testing.assert_allclose(logits, network(batch), atol=1e-3, equal_nan=False)
    about = json.loads(session.get_modelmeta().custom_metadata_map["gesture2vec"])
    assert (about["layout"], about["labels"]) == ("mediapipe-75", ["a", "ΓΕΙΑ"])
    assert str(Path(torch.__file__).parent).encode() not in (tmp_path / "model.onnx").read_bytes()
