"""The pipeline at GSL's size: its real annotations, 40,826 generated clips, one `starter` epoch."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from bench.timing import Row, main
from gesture2vec.corpora.demo.signers import random_signer
from gesture2vec.corpora.demo.signs import random_sign
from gesture2vec.corpora.demo.synthetic import perform
from gesture2vec.corpora.demo.takes import isolated, seeded, stream
from gesture2vec.corpora.demo.vocabulary import UNSEEN
from gesture2vec.corpora.gsl import sign_of
from gesture2vec.corpora.gsl.folder import read_gsl
from gesture2vec.corpora.gsl.openhands import ASPECT
from gesture2vec.formats.corpus import write_corpus
from gesture2vec.skeleton import Clip, Sample
from gesture2vec.skeleton.transforms import stretch
from stages.common import BRANCHES, MODELS

ROOT = Path(__file__).resolve().parents[1]
FRAMES = (7, 28)  # 17 on average, as in GSL
COMMANDS = [
    "check",
    *(f"download {branch}" for branch in BRANCHES),
    "labels",
    *(f"skeletons {branch}" for branch in BRANCHES),
    "background",
    *(f"{stage} {model}" for stage in ("train", "embed", "score") for model in MODELS),
    *("labeller", "score_labeller", "few_shot", "segment_search", "segment", "report"),
]


def rows(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        write_gsl(data / "gsl", project / "signs")
        write_unseen_and_streams(project)
        configure(project)
        for command in COMMANDS:
            seconds, gigabytes = cost(command, project)
            yield Row(f"GSL's size, {command}: CPU time", None, seconds, "s")
            yield Row(f"GSL's size, {command}: peak memory", None, gigabytes, "GB", "6 GB")
        size = sum(file.stat().st_size for file in (project / "data/out").rglob("*.*"))
        yield Row("GSL's size, all outs on disk", None, size / 1e9, "GB")


def write_gsl(annotations: Path, folder: Path) -> None:
    """The annotations, and a skeleton for each clip as OpenHands stores them."""
    shutil.copytree(annotations, folder / "labels", copy_function=shutil.copyfile)
    for parent, _, _ in os.walk(folder):
        Path(parent).chmod(0o755)  # the source may be read-only
    rng = np.random.default_rng(0)
    for clip in read_gsl([folder]).clips:
        if sign := sign_of(clip.text):
            points = stretch(performance(sign, clip.signer), int(rng.integers(*FRAMES)))
            points = (points + rng.normal(0, 0.003, points.shape)) / [ASPECT, 1, ASPECT]
            (folder / clip.name).parent.mkdir(exist_ok=True)
            pose = pickle.dumps({"keypoints": points.astype(np.float32)})
            (folder / f"{clip.name}.pkl").write_bytes(pose)


@cache
def performance(sign: str, signer: str) -> Clip:
    return perform(random_sign(seeded(sign)), random_signer(seeded(signer)), seeded(sign + signer))


def write_unseen_and_streams(project: Path) -> None:
    """About as much as the thesis's own recordings: 195 clips and 8 sentences."""
    takes = [isolated(f"{label}{n}", n, label) for label in UNSEEN for n in range(1, 16)]
    clips = [Sample(t.name, t.clip, t.events[0].label, str(t.signer)) for t in takes]
    write_corpus(project / "unseen", clips)
    takes = [stream(f"stream{n}", n, list(UNSEEN)) for n in range(1, 9)]
    write_corpus(project / "streams", [Sample(t.name, t.clip, segments=t.events) for t in takes])


def configure(project: Path) -> None:
    params, recipe = (
        yaml.safe_load((ROOT / name).read_bytes())
        for name in ("params.yaml", "recipes/starter.yaml")
    )
    params |= {"corpus": "signs", "unseen": "unseen", "streams": "streams", "recipe": "starter"}
    recipe["training"]["epochs"] = recipe["labeller"]["epochs"] = 1
    (project / "recipes").mkdir()
    (project / "params.yaml").write_text(yaml.safe_dump(params))
    (project / "recipes/starter.yaml").write_text(yaml.safe_dump(recipe))
    shutil.copytree(ROOT / "stages", project / "stages")


def cost(command: str, project: Path) -> tuple[float, float]:
    """A stage's CPU seconds and peak gigabytes."""
    arguments = [sys.executable, "-m", *f"stages.{command}".split()]
    process = subprocess.Popen(arguments, cwd=project, stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, arguments)
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e9


if __name__ == "__main__":
    main(rows)
