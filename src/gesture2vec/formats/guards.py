"""What every reader does about files and text that it cannot trust."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gesture2vec.errors import InputError

# What a user can put right, and so ends a command or a stage without a traceback.
FIXABLE = (InputError, OSError, MemoryError)

# Line breaks end a subtitle, XML forbids control characters, and terminals obey them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


@contextmanager
def reading(path: Path, kind: str, remedy: str, max_bytes: int | None = None) -> Iterator[None]:
    """Refuse a file past its size limit, and make any failure in the block one line that names it.

    Parsers raise nearly anything on damaged bytes, `Exception` itself included.
    """
    try:
        size = path.stat().st_size
        if max_bytes is not None and size > max_bytes:
            raise InputError(
                f"{size >> 20} MB is past the limit of {max_bytes >> 20} MB for {kind}; split it"
            )
        yield
    except InputError as error:
        if str(error).startswith(str(path)):
            raise
        raise InputError(f"{path}: {error}") from error
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{path}: {error.strerror}; check the path") from error
        cause = printable(str(error))[:120].strip() or type(error).__name__
        raise InputError(f"{path}: cannot be read as {kind} ({cause}); {remedy}") from error


def printable(text: str) -> str:
    """Text on one line, with a blank for each control character."""
    return _UNPRINTABLE.sub(" ", text)


def visible_entries(folder: Path) -> list[Path]:
    """A folder's entries in order, without the hidden ones that systems and editors leave."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX")))


def explain(error: Exception) -> str:
    """One line for one of the `FIXABLE` errors."""
    if isinstance(error, MemoryError):
        return "out of memory; give fewer or shorter inputs"
    if isinstance(error, OSError) and error.strerror:
        advice = "check the path, its permissions and the free space"
        return printable(f"{error.filename or 'writing'}: {error.strerror}; {advice}")
    return printable(str(error))
