"""Fetch, find or draw one branch's recordings."""

import os
from pathlib import Path

from gesture2vec.corpora.demo.write import DemoSize, write_signs, write_streams, write_unseen
from gesture2vec.corpora.gsl.download import download_frames, download_skeletons
from gesture2vec.corpora.gsl.folder import find_parts
from gesture2vec.corpora.gsl.settings import GslSettings
from gesture2vec.corpora.sources import Source
from stages.common import OUT, digest, names, param, run, write_json, write_text

DRAW = {"corpus": write_signs, "unseen": write_unseen, "streams": write_streams}
FETCH = {"gsl": download_frames, "gsl-skeletons": download_skeletons}
NAMED = ("demo", *FETCH)


def main(branch: str) -> None:
    out, wanted = OUT / "download" / branch, dict.fromkeys(names(branch))
    sources = [obtain(name, branch, out) for name in wanted]
    # Recordings stay where they are. Their hash makes later stages notice a change.
    write_text(out / "content.txt", digest(file for name in wanted for file in users_files(name)))
    write_json(out / "sources.json", sources)


def obtain(name: str, branch: str, out: Path) -> Source:
    if name == "demo":
        DRAW[branch](out / name, param("demo", DemoSize))
        return Source(name, (out / name,))
    if name in FETCH:
        gsl = param("gsl", GslSettings)
        return Source(name, tuple(FETCH[name](gsl)), gsl.scenarios)
    return Source(name, (Path(name),))


def users_files(name: str) -> list[Path]:
    """The files that the user may change: all in a folder of theirs, and their own GSL tables."""
    if name in NAMED:
        own = find_parts(param("gsl", GslSettings).have) if name in FETCH else {}
        return sorted(filter(Path.is_file, own.values()))
    files = []
    for parent, folders, entries in os.walk(name, followlinks=True):
        folders[:] = [folder for folder in folders if not folder.startswith(".")]
        files += [Path(parent, entry) for entry in entries if not entry.startswith(".")]
    return sorted(filter(Path.is_file, files))


if __name__ == "__main__":
    run(main)
