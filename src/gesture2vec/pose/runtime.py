"""MediaPipe's networks on LiteRT."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.schema_py_generated import Model
from numpy.typing import NDArray

from gesture2vec.pose.download import network_bytes
from gesture2vec.pose.region import Frame

_STDERR_LOCK = threading.Lock()


class Network:
    """A network that takes one square picture.

    Args:
        outputs: the positions of the outputs to compute. Layers that feed no other are dropped.
        black: the input value of a black pixel; white is 1.
    """

    def __init__(
        self, name: str, threads: int, outputs: tuple[int, ...], black: float = 0.0
    ) -> None:
        content = _with_outputs(network_bytes(name), outputs)
        self._interpreter = Interpreter(model_content=content, num_threads=threads)
        with _silence():
            self._interpreter.allocate_tensors()
        (picture,) = self._interpreter.get_input_details()
        self.pixels = int(picture["shape"][1])
        self._input = self._interpreter.tensor(picture["index"])
        self._outputs = [d["index"] for d in self._interpreter.get_output_details()[: len(outputs)]]
        self._black = black

    def __call__(self, crop: Frame) -> list[NDArray[np.float32]]:
        np.multiply(crop, np.float32((1 - self._black) / 255), out=self._input()[0])
        if self._black:
            self._input()[0] += self._black
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(index)[0] for index in self._outputs]


def _with_outputs(content: bytes, wanted: tuple[int, ...]) -> bytes:
    """The model with its list of outputs overwritten in place, padded with repeats."""
    editable = bytearray(content)
    outputs = Model.GetRootAs(editable).Subgraphs(0).OutputsAsNumpy()
    outputs[:] = np.resize(outputs[list(wanted)], len(outputs))
    return bytes(editable)


@contextmanager
def _silence() -> Iterator[None]:
    """LiteRT greets on standard error from C++, and has no switch for it."""
    with _STDERR_LOCK, open(os.devnull, "w") as nowhere:  # noqa: PTH123
        stderr = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)


def sigmoid(logits: NDArray[np.floating]) -> NDArray[np.floating]:
    return 0.5 + 0.5 * np.tanh(logits / 2)
