"""Where a trained network runs."""

import torch

from gesture2vec.networks.network import Network


def on_gpu_if_any(network: Network) -> Network:
    return network.cuda() if torch.cuda.is_available() else network
