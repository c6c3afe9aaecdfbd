"""Refuse a bad param before any work, and note what the user's files hold now."""

from pathlib import Path

from gesture2vec.corpora.described_demo import DescribedDemoSize
from gesture2vec.errors import InputError
from gesture2vec.networks.network import Architecture
from gesture2vec.settings import Settings
from gesture2vec.training.classifier import ClassifierSettings
from gesture2vec.zeroshot.described_classes import DescribedSettings
from gesture2vec.zeroshot.label_modes import LabelSettings
from gesture2vec.zeroshot.relation import RelationSettings
from stages.common import run, validate, write_json
from stages.download import users_files

from .shared import OUT, PARAMS


class Params(Settings):
    """params.yaml"""

    corpus: str
    descriptions: Path | None
    demo: DescribedDemoSize
    labels: LabelSettings
    network: Architecture
    training: ClassifierSettings
    relation: RelationSettings
    ours: DescribedSettings


def main() -> None:
    params = validate(PARAMS, Params)
    if params.corpus != "demo" and not (params.corpus and Path(params.corpus).is_dir()):
        raise InputError(f"{PARAMS}: corpus {params.corpus!r} is no folder; give one, or demo")
    if params.descriptions and not params.descriptions.is_file():
        raise InputError(f"{PARAMS}: descriptions {params.descriptions} is no file; check the path")
    files = users_files(params.corpus) + ([params.descriptions] if params.descriptions else [])
    listing = [(file, (stat := file.stat()).st_size, stat.st_mtime_ns) for file in files]
    write_json(OUT / "listing.json", listing)


if __name__ == "__main__":
    run(main)
