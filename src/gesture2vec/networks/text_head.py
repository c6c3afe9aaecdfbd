"""How well a clip fits a description.

A small network reads, from a sentence's vector, which facts the sentence states. The facts are
measured in the clip, and each stated one counts for or against it: the rarer, the more for.
"""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, PositiveInt
from torch import Tensor, nn

from gesture2vec.errors import InputError
from gesture2vec.networks.facts import measure_facts
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.known import MEDIAPIPE_75


class TextHeadConfig(Settings):
    """The sentence model, the facts that the head reads, and how it weighs them."""

    sentence_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    sentence_dimensions: PositiveInt = 384
    hidden: PositiveInt = 384
    facts: tuple[str, ...] = ()
    slip: float = Field(default=0.2, gt=0, lt=1, description="how often a stated fact is not found")
    demand: float = Field(default=0.3, description="the share of a perfect fit needed for 0.5")
    margin: float = Field(default=1.0, description="and this much evidence more, in nats")


class TextHead(nn.Module):
    """Needs no text model and no embedding network, only the sentences' vectors."""

    base_rates: Tensor

    def __init__(self, config: TextHeadConfig) -> None:
        super().__init__()
        self.config = config
        self.reader = nn.Sequential(
            nn.BatchNorm1d(config.sentence_dimensions, affine=False),
            nn.Dropout(0.3),
            nn.Linear(config.sentence_dimensions, config.hidden),
            nn.GELU(),
            nn.Dropout(0.2),
            nn.Linear(config.hidden, len(config.facts)),
        )
        self.register_buffer("base_rates", torch.full((len(config.facts),), 0.5))

    @torch.no_grad()
    def stated(self, sentences: NDArray[np.floating]) -> Tensor:
        """The probability that each sentence states each fact, (sentences, facts)."""
        if sentences.shape[1:] != (self.config.sentence_dimensions,):
            raise InputError(
                f"sentence vectors of shape {sentences.shape} are not from "
                f"{self.config.sentence_model}; describe the gestures again"
            )
        return self.eval().reader(torch.tensor(sentences, dtype=torch.float32)).sigmoid()

    def scores(self, clips: Sequence[Clip], sentences: NDArray[np.floating]) -> NDArray[np.float32]:
        """(clips, sentences), from 0 to 1, where 0.5 and more is a fit."""
        if not len(clips):
            return np.empty((0, len(sentences)), dtype=np.float32)
        facts = measure_facts(clips, MEDIAPIPE_75)
        truth = torch.stack([facts[name] for name in self.config.facts], 1)
        # What the clip cannot show counts neither way, but is still missed from a perfect fit.
        found = self._evidence(truth).nan_to_num()
        needed = self.config.demand * self._evidence(torch.ones(()))
        return ((found - needed) @ self.stated(sentences).T - self.config.margin).sigmoid().numpy()

    def _evidence(self, truth: Tensor) -> Tensor:
        """The log-likelihood ratio of the described gesture against any gesture."""
        return (self.config.slip + (1 - self.config.slip) * truth / self.base_rates).log()
