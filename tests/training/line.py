import torch

from gesture2vec.training.loop import Task


class Line(Task):
    """Fits y = 3x. It has a module of its own so that other processes can import it."""

    examples = 32

    def __init__(self):
        super().__init__()
        self.slope = torch.nn.Parameter(torch.zeros(()))

    def forward(self, batch):
        x = batch / 16
        return (self.slope * x - 3 * x).square().mean()
