"""A network as one ONNX file, from raw points to the embedding."""

import json
import logging
import warnings
from importlib.util import find_spec
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.networks.network import Network


class _Exported(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, points: Tensor) -> tuple[Tensor, Tensor]:
        pooled = self.network.embed(points)
        return F.normalize(pooled - self.network.centre), self.network.classifier(pooled)


def export_onnx(path: Path, network: Network) -> None:
    """Write a graph from `points` (batch, frames, joints, 3) to `embedding` and `logits`.

    Normalisation and the input features are inside, so NaN means not seen. The embedding is
    `Model.embed`'s. The metadata entry `gesture2vec` gives the layout, labels and sampling.
    """
    if not find_spec("onnxscript"):
        raise InputError("exporting needs ONNX; pip install 'gesture2vec[onnx]'")
    example = torch.rand(2, network.config.sampling.frames, len(network.layout.joints), 3)
    # The exporter talks about its own internals and about packages that we do not use.
    for name in ("torch.onnx", "onnxscript"):
        logging.getLogger(name).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        program = torch.onnx.export(
            _Exported(network).eval(),
            (example,),
            input_names=["points"],
            output_names=["embedding", "logits"],
            dynamic_shapes=({0: torch.export.Dim("batch")},),
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()  # stack traces, with the exporting machine's paths
    about = network.config.model_dump(mode="json", include={"layout", "sampling", "labels"})
    program.model.metadata_props["gesture2vec"] = json.dumps(about, ensure_ascii=False)
    with replacing(path) as draft:
        draft.write_bytes(program.model_proto.SerializeToString())
