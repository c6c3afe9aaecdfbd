"""Refuse a bad param before any work, and note what the user's folders hold now."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from gesture2vec.corpora.demo.write import DemoSize
from gesture2vec.corpora.gsl.labels import Split
from gesture2vec.corpora.gsl.settings import GslSettings
from gesture2vec.errors import InputError
from gesture2vec.settings import Settings
from stages.common import (
    BRANCHES,
    OUT,
    PARAMS,
    names,
    run,
    validate,
    write_json,
)
from stages.download import NAMED, users_files
from stages.skeletons import ExtractionSettings

Names = str | Annotated[list[str], Field(min_length=1)]


class Params(Settings):
    """params.yaml"""

    corpus: Names
    unseen: Names
    streams: Names
    estimator: Literal["mediapipe", "holistic", "openpose"]
    recipe: str
    tau: float = Field(gt=0, lt=1)
    kappa: NonNegativeInt
    split: Split
    hold_out: float = Field(ge=0, le=0.5)
    extraction: ExtractionSettings
    demo: DemoSize
    gsl: GslSettings
    workers: PositiveInt | None
    cluster: str | None
    devices: PositiveInt


def main() -> None:
    params = validate(PARAMS, Params)
    check_folders(params)
    for branch in BRANCHES:
        files = [file for name in names(branch) for file in users_files(name)]
        listing = [(file, (stat := file.stat()).st_size, stat.st_mtime_ns) for file in files]
        write_json(OUT / "listings" / f"{branch}.json", listing)


def check_folders(params: Params) -> None:
    """Every folder exists, is none of ours, and is not both trained on and scored."""
    for path in params.gsl.have:
        if not path.exists():
            raise InputError(f"{PARAMS}: gsl.have names {path}, which is not there; check the path")
    trained = [Path(name).resolve() for name in names("corpus") if name not in NAMED]
    for branch in BRANCHES:
        for name in (name for name in names(branch) if name not in NAMED):
            folder, said = Path(name).resolve(), f"{PARAMS}: {branch} names {name!r}, which"
            if not name or not folder.is_dir():
                raise InputError(f"{said} is no folder; give one, or one of {', '.join(NAMED)}")
            if _overlap(folder, OUT.resolve()):
                raise InputError(f"{said} shares files with {OUT}, which runs replace; move them")
            if branch != "corpus" and any(_overlap(folder, other) for other in trained):
                raise InputError(f"{said} shares files with corpus; score other recordings")


def _overlap(first: Path, second: Path) -> bool:
    return first.is_relative_to(second) or second.is_relative_to(first)


if __name__ == "__main__":
    run(main)
