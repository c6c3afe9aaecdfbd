"""Running the command in this process, which saves importing torch for each call."""

import json
import sys
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

import pytest

from gesture2vec.cli.main import main

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def labels(self):
        return [record["label"] for record in self.records]

    @property
    def refusal(self):
        """The one line of a command that refused its input."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self.err
        return self.err


def run_command(capsys, *arguments):
    capsys.readouterr()
    with (
        patch("sys.argv", ["gesture2vec", *map(str, arguments)]),
        pytest.raises(SystemExit) as exit,
    ):
        main()
    return Result(exit.value.code or 0, *capsys.readouterr())


@contextmanager
def full_disk():
    """The system fails each write past a file's first 10 kB, as on a disk with that much room."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
