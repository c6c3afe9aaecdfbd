"""The pieces of a report, and the self-contained page that shows them.

Every piece holds plain text, which the template escapes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from gesture2vec.atomic import replacing

MISSING = "–"


@dataclass(frozen=True)
class Value:
    """A number in a table, with a smaller `detail`, such as its interval, and a published one."""

    text: str
    detail: str = ""
    published: str = ""
    best: bool = False


Row = list[str | Value]


@dataclass(frozen=True)
class Table:
    """Rows of text and values. `mark` is a short warning beside the title."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | Value]]
    caption: str = ""
    mark: str = ""
    wide: bool = False


@dataclass(frozen=True)
class Picture:
    """A chart, as a data URL."""

    title: str
    source: str
    caption: str = ""
    wide: bool = False


@dataclass(frozen=True)
class Bar:
    """A span on a track, from `left` for `width`, both in percent."""

    left: float
    width: float
    kind: str
    tip: str


@dataclass(frozen=True)
class Timelines:
    """Named tracks of bars, for each named recording."""

    title: str
    recordings: Mapping[str, Mapping[str, Sequence[Bar]]]
    caption: str = ""
    wide: bool = True


Block = Table | Picture | Timelines


@dataclass(frozen=True)
class Section:
    """Blocks under a heading. `notes` say what limits its figures."""

    title: str
    intro: str
    blocks: Sequence[Block]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Highlight:
    """A figure at the top of the page."""

    title: str
    value: str
    detail: str


def percent(share: float | None) -> str:
    """A share of one, in percent with one decimal."""
    return number(None if share is None else 100 * share, 1)


def number(value: float | None, decimals: int) -> str:
    """A number, or a dash for one that was not measured."""
    return MISSING if value is None else f"{value:.{decimals}f}"


def write_page(
    path: Path,
    title: str,
    sections: Sequence[Section],
    *,
    facts: Mapping[str, str],
    notice: str = "",
    highlights: Sequence[Highlight] = (),
) -> None:
    """Write one HTML file, which has no script and loads nothing."""
    environment = Environment(
        loader=PackageLoader("gesture2vec.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("page.html").render(
        title=title, sections=sections, facts=facts, notice=notice, highlights=highlights
    )
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")
