"""The thesis's three trainings: standard, background as a class, and Entropic Open-Set."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from pydantic import Field, PositiveFloat
from torch import Tensor
from torch.nn import functional as F

from gesture2vec.errors import InputError
from gesture2vec.networks.losses import entropic_open_set_loss
from gesture2vec.networks.network import Architecture, Network, NetworkConfig
from gesture2vec.networks.sampling import ClipBank, Sampling
from gesture2vec.skeleton import Layout, Sample
from gesture2vec.skeleton.known import MEDIAPIPE_75, describe
from gesture2vec.training.augment import Augment, Augmentation, vary_timing
from gesture2vec.training.calibration import calibrate
from gesture2vec.training.loop import History, Task, TrainingSettings, fit

Objective = Literal["standard", "background", "entropic"]


class ClassifierSettings(TrainingSettings):
    """The loop's settings, and those of the loss."""

    augmentation: Augmentation | None = Augmentation()
    label_smoothing: float = Field(default=0.1, ge=0, lt=1)
    entropic_weight: PositiveFloat | Literal["per_class"] = Field(
        default=1.0,
        description="of the background term; per_class is 1 / classes, as the thesis ran it",
    )
    review_clips: int = Field(default=256, ge=0, description="held-out clips behind the curves")
    calibration_clips: int = Field(
        default=128, ge=2, description="training clips behind the thresholds"
    )


class Classification(Task):
    """Name each sign, and treat background as the objective says."""

    targets: Tensor

    def __init__(
        self,
        network: Network,
        samples: Sequence[Sample],
        background: Sequence[Sample],
        held_out: Sequence[Sample],
        objective: Objective,
        settings: ClassifierSettings,
    ) -> None:
        super().__init__()
        self.network, self.objective, self.settings = network, objective, settings
        self.numbers: dict[str | None, int] = {
            label: number for number, label in enumerate(network.config.labels)
        }
        targets = [self.numbers[s.label] for s in samples] + [len(self.numbers)] * len(background)
        self.register_buffer("targets", torch.tensor(targets), persistent=False)
        self.examples = len(targets)
        self.bank = ClipBank([s.clip for s in (*samples, *background)], network.layout)
        varied = settings.augmentation
        self.augment = Augment(varied, network.layout) if varied else None
        known = [s for s in held_out if s.label in self.numbers]
        order = np.random.default_rng(0).permutation(len(known))
        self.held_out = [known[index] for index in order[: settings.review_clips]]

    def forward(self, batch: Tensor) -> Tensor:
        points, mirrored = self._inputs(batch)
        lessons = self.network.classifier.lessons(self.network.embed(points), mirrored)
        return torch.stack([self._loss(logits, self.targets[batch]) for logits in lessons]).sum()

    def review(self) -> dict[str, float]:
        if not self.held_out:
            return {}
        logits = torch.as_tensor(self.network.infer([s.clip for s in self.held_out])[1])
        targets = torch.tensor([self.numbers[s.label] for s in self.held_out])
        return {"held_out_top1": (logits.argmax(1) == targets).float().mean().item()}

    def _inputs(self, batch: Tensor) -> tuple[Tensor, Tensor]:
        config = self.network.config
        sampling = Sampling(frames=config.view or config.sampling.frames, rate=config.sampling.rate)
        phases = self.bank.phases(batch, sampling)
        if self.augment is None:
            return self.bank.read(batch, phases), torch.zeros_like(batch, dtype=torch.bool)
        if sampling.rate is None:
            phases = vary_timing(phases, self.augment.settings.timing)
        return self.augment(self.bank.read(batch, phases))

    def _loss(self, logits: Tensor, targets: Tensor) -> Tensor:
        smoothing, weight = self.settings.label_smoothing, self.settings.entropic_weight
        if self.objective != "entropic":
            return F.cross_entropy(logits, targets, label_smoothing=smoothing)
        known = len(self.numbers)
        weight = 1 / known if weight == "per_class" else weight
        return entropic_open_set_loss(logits, targets, known, weight, smoothing)


def common_layout(samples: Sequence[Sample]) -> Layout:
    """The samples' own layout, or MediaPipe's when they differ."""
    layouts = {sample.clip.layout for sample in samples}
    return layouts.pop() if len(layouts) == 1 else MEDIAPIPE_75


def train_classifier(
    architecture: Architecture,
    samples: Sequence[Sample],
    settings: ClassifierSettings,
    *,
    objective: Objective = "standard",
    background: Sequence[Sample] = (),
    held_out: Sequence[Sample] = (),
    checkpoint: Path | None = None,
) -> tuple[Network, History]:
    """Train a network on labelled clips. `held_out` clips only draw the curves."""
    labels = tuple(sorted({sample.label for sample in samples if sample.label is not None}))
    if len(labels) < 2:
        raise InputError(f"training needs labelled clips of two classes or more, got {len(labels)}")
    if objective != "standard" and not background:
        raise InputError(f"the {objective} training needs background clips, and there are none")
    fitted = {
        "layout": describe(common_layout(samples)),
        "labels": labels,
        "outputs": max(architecture.outputs, len(labels) + (objective == "background")),
    }
    torch.manual_seed(settings.seed)
    network = Network(NetworkConfig.model_validate(dict(architecture) | fitted))
    background = () if objective == "standard" else background
    task = Classification(network, samples, background, held_out, objective, settings)
    history = fit(task, settings, checkpoint)
    calibrate(network, samples, settings.calibration_clips)
    return network, history
