"""A model's folder: `config.json` and `model.safetensors`."""

import hashlib
import json
from pathlib import Path

import safetensors.torch
from torch import nn

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading
from gesture2vec.networks.network import Network, NetworkConfig

VERSION = 1
CONFIG, WEIGHTS = "config.json", "model.safetensors"


def save_network(folder: Path, network: Network) -> None:
    """Write a model that has a network alone."""
    weights = safetensors.torch.save(
        {f"network.{k}": v.contiguous() for k, v in network.state_dict().items()}
    )
    config = {
        "version": VERSION,
        "weights_sha256": hashlib.sha256(weights).hexdigest(),
        **network.config.model_dump(mode="json"),
    }
    with replacing(folder / CONFIG) as config_draft, replacing(folder / WEIGHTS) as weights_draft:
        weights_draft.write_bytes(weights)
        config_draft.write_text(json.dumps(config, ensure_ascii=False, indent=1), encoding="utf-8")


def load_network(folder: Path) -> Network:
    """The network of the model in `folder`."""
    with reading(folder / CONFIG, "a model's configuration", "copy or train the model again"):
        config = json.loads((folder / CONFIG).read_bytes())
        if config.pop("version") > VERSION:
            raise InputError(f"{folder}: made by a newer gesture2vec; upgrade to open it")
        config.pop("weights_sha256")
        network = Network(NetworkConfig(**config))
        nn.ModuleDict({"network": network}).load_state_dict(
            safetensors.torch.load((folder / WEIGHTS).read_bytes())
        )
    return network.eval()
