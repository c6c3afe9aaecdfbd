"""Users' tables, as people type them and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading
from gesture2vec.skeleton import clean_label

MAX_BYTES = 256 * 2**20
DELIMITERS = "|\t;,"
HEADER_SEARCH_LINES = 50

_NUMBER = re.compile(r"[+-]?(\d{1,15}([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
# A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe leads.
_FORMULA = re.compile(r"'*[=+\-@]")

Line = tuple[int, list[str]]


@dataclass(frozen=True, slots=True)
class Row:
    """One line of a table. Cells are text: `NA` and `007` mean themselves."""

    path: Path
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        """A cell's text; empty where the table lacks the column."""
        return self.cells.get(column, "")

    def number(self, column: str) -> float:
        """The value in one of the table's `numbers` columns."""
        return float(self[column].replace(",", "."))

    def error(self, problem: str) -> InputError:
        """An error that names this row's file and line."""
        return InputError(f"{self.path}, line {self.line}: {problem}")


def read_table(
    path: Path, columns: Sequence[str], *, numbers: Sequence[str] = (), header: bool = True
) -> list[Row]:
    """The rows of a UTF-8 table, without blank rows or a title.

    Args:
        columns: the lower-case names that the header must have; it may have more.
        numbers: those of `columns` that must hold numbers.
        header: False for a table with no header, which holds `columns` in order.
    """
    with reading(path, "a table", "save it as CSV UTF-8", MAX_BYTES):
        text = path.read_text(encoding="utf-8-sig")
    find = _find_header if header else _find_first_row
    delimiter, (header_line, names) = find(path, text, columns)
    rows = [
        _row(path, line, names, cells)
        for line, cells in _lines(path, text, delimiter)
        if line > header_line and _names(cells) != names
    ]
    _check_quotes(rows, delimiter)
    _check_numbers(rows, numbers, delimiter)
    return rows


def format_table(columns: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> str:
    """CSV in which no text is a formula. `read_table` gives the same text back."""
    return "".join(map(format_row, (columns, *rows)))


def format_row(cells: Iterable[str | float | None]) -> str:
    """One line of `format_table`."""
    text = io.StringIO()
    csv.writer(text).writerow(f"'{cell}" if _runs(cell) else cell for cell in cells)
    return text.getvalue().removesuffix("\r\n") + "\n"


def _runs(cell: object) -> bool:
    return isinstance(cell, str) and bool(_FORMULA.match(cell.strip()))


def _lines(path: Path, text: str, delimiter: str) -> Iterator[Line]:
    """The rows that are not blank, each with its first line's number."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, [_text(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}; look for an unclosed quote") from error


def _text(cell: str) -> str:
    cell = clean_label(cell)
    return cell.removeprefix("'") if _runs(cell) else cell


def _names(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells = cells[:-1]
    return [cell.casefold() for cell in cells]


def _openings(path: Path, text: str) -> Iterator[tuple[str, list[Line]]]:
    """The table's first lines, as each delimiter splits them."""
    opening = "".join(islice(io.StringIO(text), HEADER_SEARCH_LINES))
    return ((delimiter, list(_lines(path, opening, delimiter))) for delimiter in DELIMITERS)


def _find_header(path: Path, text: str, columns: Sequence[str]) -> tuple[str, Line]:
    headers = [
        (delimiter, (line, names))
        for delimiter, lines in _openings(path, text)
        for line, cells in lines
        if set(columns) <= set(names := _names(cells))
    ]
    if not headers:
        raise InputError(f"{path}: no header row; add one that names {', '.join(columns)}")
    delimiter, (line, names) = min(reversed(headers), key=lambda found: found[1][0])
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"{path}, line {line}: two columns are named {repeated[0]!r}; keep one")
    return delimiter, (line, names)


def _find_first_row(path: Path, text: str, columns: Sequence[str]) -> tuple[str, Line]:
    """The delimiter that fills most rows, and the last line above those rows."""
    full = {
        delimiter: [line for line, cells in lines if len(_names(cells)) >= len(columns)]
        for delimiter, lines in _openings(path, text)
    }
    delimiter = max(full, key=lambda delimiter: len(full[delimiter]))
    if not full[delimiter] and text.strip():
        raise InputError(
            f"{path}: no row of the form {'|'.join(columns)}; check that it is the right file"
        )
    return delimiter, (min(full[delimiter], default=0) - 1, list(columns))


def _row(path: Path, line: int, names: list[str], cells: list[str]) -> Row:
    row = Row(path, line, dict(zip(names, cells, strict=False)))
    if any(cells[len(names) :]):
        raise row.error(
            f"more cells than the {len(names)} columns; put quotes around a cell that holds the "
            "separator, or write decimals with a point"
        )
    return row


def _check_quotes(rows: list[Row], delimiter: str) -> None:
    """Refuse a cell that has swallowed the next row, as one does after a stray quote."""
    for row in rows:
        for cell in row.cells.values():
            if "\n" in cell and cell.split("\n")[1].count(delimiter) >= max(len(row.cells) - 1, 1):
                raise row.error("a cell runs on into the next row; remove the stray quote")


def _check_numbers(rows: list[Row], columns: Sequence[str], delimiter: str) -> None:
    """Refuse what is no number, and a comma or point that may separate thousands."""
    cells = [(row, column, row[column]) for row in rows for column in columns]
    for row, column, text in cells:
        if not _NUMBER.fullmatch(text):
            raise row.error(f"{column} is {text[:40]!r}; write a plain number such as 62.5")
    commas = [(row, text) for row, _, text in cells if "," in text]
    points = [(row, text) for row, _, text in cells if "." in text]
    if commas and points:
        row, text = min(commas, points, key=len)[0]
        raise row.error(f"{text} has another decimal mark than other rows; use only one mark")
    if commas and delimiter != ";" and all(_THOUSANDS.fullmatch(text) for _, text in commas):
        row, text = commas[0]
        raise row.error(f"{text} may be thousands or decimals; write decimals with a point")
