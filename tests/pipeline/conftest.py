import os
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import yaml

from gesture2vec.corpora.demo.write import TINY
from tests.cli.running import run_command

ROOT = Path(__file__).resolve().parents[2]
FILES = (".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitignore", "dvc.yaml", "params.yaml")


class Project:
    """A checkout of the pipeline in a folder of its own."""

    def __init__(self, root):
        self.root = root
        who = {"NAME": "test", "EMAIL": "test@example.com"}
        self.env = os.environ | {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "DVC_SITE_CACHE_DIR": str(root.with_name(f"{root.name}-site")),
            **{f"GIT_{role}_{k}": v for role in ("AUTHOR", "COMMITTER") for k, v in who.items()},
        }

    def start(self, *command):
        pipe = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(
            command, cwd=self.root, env=self.env, start_new_session=True, **pipe
        )

    def run(self, *command, fails=False):
        """A command's output."""
        process = self.start(*command)
        output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        return output

    def stages_run(self, *command):
        """The stages that a DVC command runs, but for the check that always does."""
        return set(re.findall(r"Running stage '(.*)'", self.run(*command))) - {"check"}

    def set(self, file="params.yaml", **values):
        """Change values in a YAML file. A dictionary changes only the keys it has."""
        content = self.read(file)
        for name, value in values.items():
            content[name] = content[name] | value if isinstance(value, dict) else value
        (self.root / file).write_text(yaml.safe_dump(content), encoding="utf-8")

    def read(self, file):
        return yaml.safe_load((self.root / file).read_text(encoding="utf-8"))


def check_out(root):
    (root / ".dvc").mkdir(parents=True)
    for name in FILES:
        shutil.copy(ROOT / name, root / name)
    for name in ("recipes", "stages"):
        shutil.copytree(ROOT / name, root / name)
    project = Project(root)
    # Whatever experiment the developer's params.yaml was left at.
    defaults = dict.fromkeys(("corpus", "unseen", "streams"), "demo")
    project.set(**defaults, estimator="mediapipe", recipe="tiny", demo=TINY.model_dump())
    project.set(tau=0.05, kappa=0, split="thesis", hold_out=0.15, cluster=None, devices=1)
    return project


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """A project that has not run. It is the working directory, so stages can be called directly."""
    project = check_out(tmp_path / "project")
    monkeypatch.chdir(project.root)
    return project


@pytest.fixture
def run(capsys):
    """The gesture2vec command."""
    return partial(run_command, capsys)


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    project = check_out(tmp_path_factory.mktemp("pipeline") / "project")
    shutil.copytree(ROOT / "src", project.root / "src")
    project.run("git", "init")
    project.run("dvc", "repro")
    project.run("git", "add", "--all")
    project.run("git", "commit", "--message", "The tiny run")
    return project


@pytest.fixture
def project(finished, tmp_path):
    """A copy of the project after its first run."""
    return Project(shutil.copytree(finished.root, tmp_path / "project"))
