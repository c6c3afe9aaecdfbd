"""The command as users run it: whole processes, imports included."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.timing import Row, main, wall_seconds
from gesture2vec.corpora.demo.takes import isolated, take
from gesture2vec.formats.skeleton_files import write_skeleton_file

LABELS = ("wave", "circle", "clap")


def _run(folder: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "gesture2vec.cli", *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def rows(data: Path) -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)

        def seconds(*arguments: str, repeats: int = 3) -> float:
            return wall_seconds(partial(_run, folder, *arguments), repeats)

        for label in LABELS:
            write_skeleton_file(
                folder / "examples" / label / "1.parquet", isolated(label, 1, label).clip
            )
        write_skeleton_file(folder / "short.parquet", take("short", 2, [1.0, *LABELS, 1.0]).clip)
        yield Row("`gesture2vec --help`", None, seconds("--help"), "s", "0.3 s")
        yield Row(
            "`enroll`, 3 skeleton files",
            None,
            seconds("enroll", "mine.g2v", "examples", repeats=1),
            "s",
        )
        yield Row(
            "`recognize`, a short skeleton file",
            None,
            seconds("recognize", "mine.g2v", "short.parquet"),
            "s",
            "3 s",
        )


if __name__ == "__main__":
    main(rows)
