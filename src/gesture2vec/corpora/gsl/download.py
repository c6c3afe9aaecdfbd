"""Bringing GSL onto this machine: only what is missing, from the user's copies where possible."""

import json
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gesture2vec.corpora.gsl.folder import RECORDING_FOLDER, find_parts, has_labels, scenario_of
from gesture2vec.corpora.gsl.settings import GslSettings
from gesture2vec.corpora.gsl.transfer import (
    NETWORK_ERRORS,
    DamagedArchive,
    Remote,
    connect,
    fetch,
    is_intact,
    partial,
    unpack,
)
from gesture2vec.errors import InputError

FRAMES_RECORD, SKELETONS_RECORD = 4756317, 6674324
DRIVE_FOLDER = "18ruYi9MULMm1KQtUgdIhN0m-XilRhncg"
SPLITS, CLIPS, SENTENCES = "GSL_split.zip", "GSL_isolated.tar.gz", "GSL_continuous.tar.gz"
SKELETONS, INNER_SKELETONS = "GSL.zip", "GSL_pose.zip"
# Room for the unpacked files, as a multiple of their archive's size.
FRAMES_GROW, SKELETONS_GROW = 1.1, 4.0


def download_frames(settings: GslSettings) -> list[Path]:
    """The folders that hold GSL's annotations, clips and sentences, once they do."""
    folders = [settings.folder / "labels", settings.folder / "frames", *settings.have]
    parts = find_parts(folders)
    lacking = {kind: _lacking(settings, parts, kind) for kind in ("glosses", "sentences")}
    # Each archive, and the scenarios to take from it.
    wanted = {CLIPS: lacking["glosses"]} if lacking["glosses"] else {}
    if lacking["sentences"] and _own_copy(settings, SENTENCES):
        wanted[SENTENCES] = lacking["sentences"]
    else:
        wanted |= {f"{scenario}.zip": [scenario] for scenario in lacking["sentences"]}

    def use(name: str, archive: Path) -> None:
        if name == SPLITS:
            unpack(archive, folders[0] / "GSL_split")
        else:
            _unpack_recordings(archive, folders[1], wanted[name])

    _obtain(settings, [*([] if has_labels(parts) else [SPLITS]), *wanted], FRAMES_GROW, use)
    return folders


def download_skeletons(settings: GslSettings) -> list[Path]:
    """The folders that hold GSL's annotations and OpenHands' skeletons, once they do."""
    labels, skeletons = settings.folder / "labels", settings.folder / "skeletons"
    own = find_parts(settings.have)
    unpacked = any(any(path.glob("*.pkl")) for path in own.values() if path.is_dir())
    names = [] if has_labels(own | find_parts([labels])) else [SPLITS]
    if not (unpacked or skeletons.exists()):
        names.append(INNER_SKELETONS if _own_copy(settings, INNER_SKELETONS) else SKELETONS)

    def use(name: str, archive: Path) -> None:
        if name == SKELETONS:
            outer = settings.folder / ".outer"
            shutil.rmtree(outer, ignore_errors=True)
            unpack(archive, outer, lambda member: member.endswith(INNER_SKELETONS))
            unpack(outer / "GSL" / INNER_SKELETONS, skeletons)
            shutil.rmtree(outer)
        else:
            unpack(archive, labels / "GSL_split" if name == SPLITS else skeletons)

    _obtain(settings, names, SKELETONS_GROW, use)
    return [labels, *([] if unpacked else [skeletons]), *settings.have]


def _lacking(settings: GslSettings, parts: dict[str, Path], kind: str) -> list[str]:
    there = {
        scenario_of(name)
        for name, path in parts.items()
        if name.endswith(kind) and any(entry.is_dir() for entry in path.iterdir())
    }
    return [scenario for scenario in settings.scenarios if scenario not in there]


def _unpack_recordings(archive: Path, folder: Path, scenarios: Sequence[str]) -> None:
    def wanted(member: str) -> bool:
        match = RECORDING_FOLDER.search(member)
        return match is not None and match[1] in scenarios and "_Depth" not in member

    target = folder / "-".join([archive.name.partition(".")[0], *scenarios])
    shutil.rmtree(target, ignore_errors=True)  # it lacks a scenario, or we would not be here
    unpack(archive, target, wanted)
    if absent := set(scenarios) - set(map(scenario_of, find_parts([target]))):
        raise InputError(
            f"{archive}: holds no recording of {min(absent)}; "
            "get a whole copy, or leave that out of gsl.scenarios"
        )


def _own_copy(settings: GslSettings, name: str) -> Path | None:
    places = [*settings.have, *(folder / name for folder in (*settings.have, settings.folder))]
    return next((path for path in places if path.name == name and path.is_file()), None)


def _obtain(
    settings: GslSettings, names: list[str], growth: float, use: Callable[[str, Path], None]
) -> None:
    """Say what the archives take, then get and `use` each. Those we fetched go afterwards."""
    if not names:
        return
    downloads = settings.folder / "downloads"
    downloads.mkdir(parents=True, exist_ok=True)
    own = {name: path for name in names if (path := _own_copy(settings, name))}
    remotes = _list_remotes(settings, [name for name in names if name not in own])
    _check_room(downloads, list(remotes.values()), list(own.values()), growth)
    for name in names:
        if name in own:
            use(name, own[name])
            continue
        archive = downloads / name
        if not (archive.exists() and is_intact(archive, remotes[name])):
            fetch(remotes[name], downloads)
        try:
            use(name, archive)
        except DamagedArchive:
            archive.unlink()
            raise
        archive.unlink()


def _check_room(folder: Path, remotes: list[Remote], own: list[Path], growth: float) -> None:
    sizes = [remote.size for remote in remotes]
    begun = [path for r in remotes for path in (partial(r, folder), folder / r.name)]
    done = sum(path.stat().st_size for path in begun if path.exists())
    unpacked = growth * (sum(sizes) + sum(path.stat().st_size for path in own))
    needed, free = unpacked + max(sizes, default=0) - done, shutil.disk_usage(folder).free
    summary = f"needs {needed / 1e9:.1f} GB of disk, and {free / 1e9:.1f} GB are free"
    print(f"GSL: {(sum(sizes) - done) / 1e9:.1f} GB to download; {summary}", file=sys.stderr)
    if needed > free:
        raise InputError(f"{folder}: {summary}; set another gsl.folder or fewer gsl.scenarios")


def _list_remotes(settings: GslSettings, names: list[str]) -> dict[str, Remote]:
    records: dict[int, dict[str, Remote]] = {}
    remotes = {}
    for name in names:
        if name == CLIPS:
            remotes[name] = _on_drive(settings, name)
            continue
        record = SKELETONS_RECORD if name == SKELETONS else FRAMES_RECORD
        with _asking(f"{settings.zenodo}/records/{record}", name):
            records[record] = records.get(record) or _on_zenodo(settings, record)
            remotes[name] = records[record][name]
    return remotes


def _on_zenodo(settings: GslSettings, record: int) -> dict[str, Remote]:
    with connect(f"{settings.zenodo}/api/records/{record}") as response:
        files = json.load(response)["files"]
    address = f"{settings.zenodo}/records/{record}/files"
    return {
        f["key"]: Remote(
            f["key"],
            f"{address}/{f['key']}?download=1",
            int(f["size"]),
            f["checksum"].removeprefix("md5:"),
        )
        for f in files
    }


def _on_drive(settings: GslSettings, name: str) -> Remote:
    """Drive publishes no checksum, so the archive's own is the only one."""
    with _asking(f"{settings.drive}/drive/folders/{DRIVE_FOLDER}", name):
        with connect(f"{settings.drive}/embeddedfolderview?id={DRIVE_FOLDER}") as response:
            links = re.findall(r"/file/d/([\w-]+)(.*?)</a>", response.read().decode(), re.DOTALL)
        file = next((file for file, text in links if f">{name}<" in text), None)
        if file is None:
            raise KeyError(name)
        url = f"{settings.drive_files}/download?id={file}&export=download&confirm=t"
        with connect(url) as response:
            if response.headers.get_content_maintype() == "text":
                raise ValueError("the server sent a web page in place of the file")
            return Remote(name, url, int(response.headers["Content-Length"]))


@contextmanager
def _asking(page: str, name: str) -> Iterator[None]:
    try:
        yield
    except (*NETWORK_ERRORS, ValueError, KeyError, TypeError) as error:
        cause = "it is not listed" if isinstance(error, KeyError) else error
        raise InputError(
            f"{page}: cannot get {name} ({cause}); "
            "try again later, or download it in a browser and name it in gsl.have"
        ) from error
