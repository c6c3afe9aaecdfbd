"""Where GSL comes from, where it goes, and how much of it."""

from pathlib import Path
from typing import Literal, get_args

from pydantic import Field

from gesture2vec.settings import Settings

Scenario = Literal[
    "health1", "health2", "health3", "health4", "health5",
    "kep1", "kep2", "kep3", "kep4", "kep5",
    "police1", "police2", "police3", "police4", "police5",
]  # fmt: skip
SCENARIOS = get_args(Scenario)


class GslSettings(Settings):
    """`have` names archives, or folders with archives or unpacked files, that are only read."""

    folder: Path = Path("data/gsl")
    have: tuple[Path, ...] = ()
    scenarios: tuple[Scenario, ...] = Field(SCENARIOS, min_length=1)
    zenodo: str = "https://zenodo.org"
    drive: str = "https://drive.google.com"
    drive_files: str = "https://drive.usercontent.google.com"
