"""The one training loop."""

import io
import math
import tempfile
from pathlib import Path
from typing import Any, Literal

import torch
from lightning_fabric import Fabric
from lightning_fabric.strategies import DDPStrategy
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from rich.console import Console
from rich.progress import track
from torch import Tensor, nn

from gesture2vec.atomic import replacing
from gesture2vec.settings import Settings
from gesture2vec.training.muon import Muon

History = list[dict[str, float]]


class TrainingSettings(Settings):
    """How to optimise. A batch is split over the devices, and then into `accumulate` steps."""

    epochs: PositiveInt = 30
    batch: int = Field(default=32, ge=2)
    accumulate: PositiveInt = 1
    optimiser: Literal["adamw", "muon", "sgd"] = Field(
        default="adamw", description="sgd is Nesterov, 0.9"
    )
    learning_rate: PositiveFloat = 3e-3
    weight_decay: NonNegativeFloat = 0.05
    halve_at: tuple[PositiveInt, ...] | None = Field(
        default=None,
        description="epochs after which the rate halves; by default it follows a cosine",
    )
    max_steps: PositiveInt | None = Field(
        default=None, description="fewer or shorter epochs to fit this"
    )
    precision: Literal["auto", "32-true", "16-mixed", "bf16-mixed"] = Field(
        default="auto", description="on a GPU; a CPU always trains in 32 bits"
    )
    accelerator: Literal["auto", "cpu", "cuda"] = "auto"
    devices: PositiveInt = 1
    review_every: PositiveInt = Field(
        default=1, description="epochs between reviews and checkpoints"
    )
    seed: NonNegativeInt = 0


class Task(nn.Module):
    """What is trained: the weights, their examples and their loss. It must be picklable."""

    examples: int

    def forward(self, batch: Tensor) -> Tensor:
        """The mean loss of the examples with these numbers, which come on the weights' device."""
        raise NotImplementedError

    def review(self) -> dict[str, float]:
        """Figures for the training curves."""
        return {}


def fit(task: Task, settings: TrainingSettings, checkpoint: Path | None = None) -> History:
    """Train `task` in place, leave it on the CPU, and return a row for each reviewed epoch.

    A run that finds its `checkpoint` file goes on from there and ends with the same weights.
    """
    cuda = settings.accelerator != "cpu" and torch.cuda.is_available()
    fabric = Fabric(
        accelerator="cuda" if cuda or settings.accelerator == "cuda" else "cpu",
        devices=settings.devices,
        strategy=_processes() if settings.devices > 1 else "auto",
        precision=_gpu_precision(settings) if cuda else "32-true",
    )
    with tempfile.TemporaryDirectory() as scratch:
        checkpoint = checkpoint or Path(scratch) / "checkpoint.pt"
        fabric.launch(_train, task, settings, checkpoint)  # type: ignore[arg-type]
        state = torch.load(checkpoint, map_location="cpu")
    task.cpu().eval().load_state_dict(state["weights"])
    return state["history"]


def _train(fabric: Fabric, task: Task, settings: TrainingSettings, checkpoint: Path) -> None:
    module, optimiser = fabric.setup(task, _optimiser(task, settings, fabric.device))
    parts: dict[str, Any] = {"optimiser": optimiser, "scaler": fabric.strategy.precision}
    history: History = []
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        task.load_state_dict(state["weights"])
        for name, part in parts.items():
            part.load_state_dict(state[name])
        history = state["history"]

    epochs, steps = _length(task.examples, settings)
    console = Console(stderr=True, quiet=not fabric.is_global_zero)
    done = int(history[-1]["epoch"]) if history else 0
    for epoch in track(range(done, epochs), "Training", console=console):
        task.train()
        losses = []
        for step, batch in enumerate(_batches(fabric, task.examples, settings, epoch, steps)):
            for group in optimiser.param_groups:
                group["lr"] = learning_rate(settings, epoch + (step + 0.5) / steps, epochs)
            losses.append(_step(fabric, module, optimiser, batch.chunk(settings.accumulate)))
        if (epoch + 1) % settings.review_every and epoch + 1 < epochs:
            continue
        loss = float(fabric.all_reduce(torch.stack(losses).mean()))  # type: ignore[arg-type]
        if fabric.is_global_zero:
            history.append({"epoch": epoch + 1, "loss": loss, **task.eval().review()})
            state = {name: part.state_dict() for name, part in parts.items()}
            _save({**state, "weights": task.state_dict(), "history": history}, checkpoint)
        fabric.barrier()


def _save(state: dict[str, Any], checkpoint: Path) -> None:
    # torch's own writing reports a full disk as an internal error.
    torch.save(state, content := io.BytesIO())
    with replacing(checkpoint) as draft:
        draft.write_bytes(content.getbuffer())


def _step(fabric: Fabric, module: Any, optimiser: Any, parts: tuple[Tensor, ...]) -> Tensor:
    total = torch.zeros((), device=fabric.device)
    for index, part in enumerate(parts, start=1):
        with fabric.no_backward_sync(module, enabled=index < len(parts)):
            loss = module(part) / len(parts)
            fabric.backward(loss)
        total += loss.detach()
    optimiser.step()
    optimiser.zero_grad()
    return total


def _length(examples: int, settings: TrainingSettings) -> tuple[int, int]:
    """The number of epochs, and of steps in each."""
    steps = math.ceil(examples / settings.batch)
    limit = settings.max_steps or settings.epochs * steps
    return min(settings.epochs, max(limit // steps, 1)), min(steps, limit)


def _batches(
    fabric: Fabric, examples: int, settings: TrainingSettings, epoch: int, steps: int
) -> Tensor:
    """This device's share of an epoch, (steps, batch). All chance in it follows from its number."""
    seed = settings.seed * 100_003 + epoch
    order = torch.randperm(examples, generator=torch.Generator().manual_seed(seed))
    torch.manual_seed(seed * 1_009 + fabric.global_rank)
    # The order wraps around, since batch normalisation needs full batches.
    batches = order[torch.arange(steps * settings.batch) % examples].view(steps, -1)
    return batches[:, fabric.global_rank :: fabric.world_size].to(fabric.device)


def learning_rate(settings: TrainingSettings, epoch: float, epochs: int) -> float:
    """The rate after `epoch` of `epochs`: halved in steps, or a short warm-up and a cosine."""
    if settings.halve_at is not None:
        return settings.learning_rate / 2 ** sum(epoch >= at for at in settings.halve_at)
    progress = epoch / epochs
    return settings.learning_rate * min(progress / 0.05, 1) * (1 + math.cos(math.pi * progress)) / 2


def _optimiser(
    task: Task, settings: TrainingSettings, device: torch.device
) -> torch.optim.Optimizer:
    weights = [weight for weight in task.to(device).parameters() if weight.requires_grad]
    decay = settings.weight_decay
    if settings.optimiser == "sgd":
        return torch.optim.SGD(weights, momentum=0.9, nesterov=True, weight_decay=decay)
    # A classifier's rows are each trained by a few examples, which Muon would blow up.
    heads = {id(weight) for name, weight in task.named_parameters() if "classifier" in name}
    hidden = {id(w) for w in weights if w.ndim > 1 and min(w.shape[:2]) > 1} - heads
    groups: list[dict[str, Any]] = [
        {"params": [w for w in weights if id(w) in hidden], "orthogonal": True},
        {"params": [w for w in weights if id(w) not in hidden and w.ndim > 1]},
        {"params": [w for w in weights if w.ndim <= 1], "weight_decay": 0.0},
    ]
    kind = Muon if settings.optimiser == "muon" else torch.optim.AdamW
    return kind(groups, betas=(0.9, 0.98), weight_decay=decay, fused=True)


def _processes() -> DDPStrategy:
    # A task's buffers hold its examples, which every process has already.
    return DDPStrategy(start_method="spawn", broadcast_buffers=False)


def _gpu_precision(settings: TrainingSettings) -> Any:
    if settings.precision != "auto":
        return settings.precision
    return "bf16-mixed" if torch.cuda.is_bf16_supported(including_emulation=False) else "16-mixed"
