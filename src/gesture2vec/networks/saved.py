"""A model's folder: `config.json` and `model.safetensors`."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import safetensors.torch
from torch import Tensor, nn

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading
from gesture2vec.networks.labeller import Labeller, LabellerConfig
from gesture2vec.networks.network import Network, NetworkConfig
from gesture2vec.networks.text_head import TextHead, TextHeadConfig

T = TypeVar("T")
VERSION = 2
CONFIG, WEIGHTS = "config.json", "model.safetensors"


class Parts(NamedTuple):
    """The networks that a model's folder can hold."""

    network: Network | None = None
    labeller: Labeller | None = None
    text_head: TextHead | None = None

    def present(self) -> nn.ModuleDict:
        return nn.ModuleDict({name: part for name, part in self._asdict().items() if part})


def save_parts(folder: Path, parts: Parts, *, half: bool = False) -> None:
    """Write a model. `half` stores the weights in 16 bits, which halves the file."""
    modules = parts.present()
    trained = dict(modules.named_parameters())
    weights = safetensors.torch.save(
        {
            name: (tensor.half() if half and name in trained else tensor).contiguous()
            for name, tensor in modules.state_dict().items()
        }
    )
    configs: dict[str, Any] = {
        name: part.config.model_dump(mode="json") for name, part in parts._asdict().items() if part
    }
    config = {
        "version": VERSION,
        "sha256": _digest(weights),
        **configs.pop("network", {}),
        **configs,
    }
    with replacing(folder / CONFIG) as config_draft, replacing(folder / WEIGHTS) as weights_draft:
        weights_draft.write_bytes(weights)
        text = json.dumps(config, ensure_ascii=False, indent=2)
        config_draft.write_text(text + "\n", encoding="utf-8")


def load_parts(folder: Path) -> Parts:
    """Read a model, refusing one that is damaged or newer than this release."""
    remedy = "copy or train the model again"
    with reading(folder / CONFIG, "a model's configuration", remedy):
        config = json.loads((folder / CONFIG).read_bytes())
        if (version := config.pop("version")) > VERSION:
            raise InputError(f"{folder}: this model is from a newer gesture2vec; upgrade to use it")
        digest = config.pop("sha256")
        labeller, text_head = config.pop("labeller", None), config.pop("text_head", None)
        if labeller and version == 1:
            labeller["hindsight"] = 0
        parts = Parts(
            Network(NetworkConfig(**config)) if config else None,
            Labeller(LabellerConfig(**labeller)) if labeller else None,
            TextHead(TextHeadConfig(**text_head)) if text_head else None,
        )
    with reading(folder / WEIGHTS, "a model's weights", remedy):
        weights = (folder / WEIGHTS).read_bytes()
        if _digest(weights) != digest:
            raise InputError(f"{folder / WEIGHTS}: damaged, or another model's weights; {remedy}")
        tensors = safetensors.torch.load(weights)
        parts.present().eval().load_state_dict(_renamed(tensors) if version == 1 else tensors)
    return parts


def _renamed(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Version 1's one hand stream is now the first of several."""
    return {
        name.replace(".hand.", ".readers.0.each.").replace(".hands.", ".readers.0.both."): tensor
        for name, tensor in tensors.items()
    }


def save_network(folder: Path, network: Network) -> None:
    """Write a model that has a network alone."""
    save_parts(folder, Parts(network))


def load_network(folder: Path) -> Network:
    """The network of the model in `folder`."""
    return _required(load_parts(folder).network, folder, "network")


def save_labeller(folder: Path, labeller: Labeller) -> None:
    """Write a frame labeller alone."""
    save_parts(folder, Parts(labeller=labeller))


def load_labeller(folder: Path) -> Labeller:
    """The frame labeller of the model in `folder`."""
    return _required(load_parts(folder).labeller, folder, "frame labeller")


def load_text_head(folder: Path) -> TextHead:
    """The text head of the model in `folder`."""
    return _required(load_parts(folder).text_head, folder, "text head")


def _required(part: T | None, folder: Path, name: str) -> T:
    if part is None:
        raise InputError(f"{folder}: this model has no {name}; name another one")
    return part


def _digest(weights: bytes) -> str:
    return hashlib.sha256(weights).hexdigest()
