"""Fetching and unpacking large archives. A file gets its name only once it is whole."""

import gzip
import hashlib
import http.client
import shutil
import sys
import tarfile
import time
import urllib.error
import urllib.request
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath

from rich.console import Console
from rich.progress import DownloadColumn, Progress, TransferSpeedColumn

from gesture2vec.errors import InputError

CHUNK = 2**20
TIMEOUT_SECONDS = 60
# The pause after each attempt in a row that brought nothing.
PAUSES = (1.0, 5.0, 20.0)
NETWORK_ERRORS = (urllib.error.URLError, http.client.HTTPException, ConnectionError, TimeoutError)


class DamagedArchive(InputError):
    """Only another copy can help."""


@dataclass(frozen=True)
class Remote:
    """A file on a server."""

    name: str
    url: str
    size: int
    md5: str | None = None


def connect(url: str, start: int = 0) -> http.client.HTTPResponse:
    """Ask for the bytes from `start` on."""
    headers = {"User-Agent": "gesture2vec"} | ({"Range": f"bytes={start}-"} if start else {})
    return urllib.request.urlopen(
        urllib.request.Request(url, headers=headers), None, TIMEOUT_SECONDS
    )


def partial(remote: Remote, folder: Path) -> Path:
    """Where a file's bytes gather until it is whole."""
    return folder / f"{remote.name}.part"


def fetch(remote: Remote, folder: Path) -> Path:
    """Download into `folder`, going on from wherever an earlier attempt or run stopped."""
    part = partial(remote, folder)
    part.touch()
    pauses, most = list(PAUSES), part.stat().st_size
    while part.stat().st_size < remote.size:
        cause = _continue(remote, part)
        if (size := part.stat().st_size) > most:
            pauses, most = list(PAUSES), size
        elif pauses:
            time.sleep(pauses.pop(0))
        else:
            raise InputError(f"{remote.url}: {cause}; run again, which continues the download")
    if not is_intact(part, remote):
        part.unlink()
        raise InputError(f"{remote.url}: arrived with a wrong checksum; run again to fetch it anew")
    return part.replace(folder / remote.name)


def is_intact(path: Path, remote: Remote) -> bool:
    if path.stat().st_size != remote.size:
        return False
    with path.open("rb") as file:
        return remote.md5 is None or hashlib.file_digest(file, "md5").hexdigest() == remote.md5


def _continue(remote: Remote, part: Path) -> str:
    """Add what the server gives, and return why it stopped."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), DownloadColumn(), TransferSpeedColumn())
    try:
        with connect(remote.url, part.stat().st_size) as response:
            if response.headers.get_content_maintype() == "text":
                return "the server sent a web page in place of the file"
            # A server that ignores the range starts again from the first byte.
            mode = "ab" if response.status == http.HTTPStatus.PARTIAL_CONTENT else "wb"
            with part.open(mode) as file, Progress(*columns, console=console) as progress:
                bar = progress.add_task(remote.name, total=remote.size, completed=file.tell())
                while file.tell() <= remote.size and (chunk := response.read1(CHUNK)):
                    progress.advance(bar, file.write(chunk))
    except NETWORK_ERRORS as error:
        return str(error)
    except OSError as error:
        raise InputError(f"{part}: {error}; make room and run again") from error
    return "the connection was cut off"


def unpack(archive: Path, folder: Path, wanted: Callable[[str], bool] = bool) -> None:
    """Unpack the `wanted` names of a `.zip` or `.tar.gz` as the new `folder`, or nothing at all."""
    print(f"Unpacking {archive.name}", file=sys.stderr)
    draft = folder.with_name(f".draft-{folder.name}")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)

    def admit(name: str) -> bool:
        if ".." in PureWindowsPath(name).parts or PureWindowsPath(name).anchor:
            raise InputError(f"{archive}: {name!r} would leave its folder; get a sound copy")
        return wanted(str(PurePosixPath(name)))

    try:
        if archive.suffix == ".zip":
            with zipfile.ZipFile(archive) as zipped:
                zipped.extractall(draft, [name for name in zipped.namelist() if admit(name)])
        else:
            _untar(archive, draft, admit)
        draft.rename(folder)
    except (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise DamagedArchive(f"{archive}: is damaged ({error}); download it again") from error
    except OSError as error:
        raise InputError(f"{archive}: cannot be unpacked ({error}); make room") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _untar(archive: Path, folder: Path, admit: Callable[[str], bool]) -> None:
    """Plain files only, since a link could point out of the folder."""
    with tarfile.open(archive, "r:gz") as tar:
        while member := tar.next():
            if admit(member.name) and member.isfile() and (source := tar.extractfile(member)):
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                with (folder / member.name).open("wb") as file:
                    shutil.copyfileobj(source, file)
        while tar.fileobj.read(CHUNK):  # gzip's checksum is verified only at the very end
            pass
