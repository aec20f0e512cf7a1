"""CSV text and xlsx workbooks, as numbered rows of text."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any
from zipfile import ZipFile

from characters.importers.documents import printable
from rules.explanation import Refused

LARGEST_UNPACKED = 20 * 2**20
MOST_CELLS = 500_000
SEPARATORS = ",;\t|"
UNCALCULATED = "a formula that was never calculated"
_END = "\ud800"  # no decoded text can hold a lone surrogate
_FORMULA = re.compile(r"'*(\s*[-=+@＝＋－＠]|[\t\r\n])")

Row = tuple[int, list[str]]


@dataclass(frozen=True, slots=True)
class Table:
    name: str  # a worksheet's
    read: Callable[[], Iterable[list[str]]]

    def rows(self) -> Iterator[Row]:
        """Those with anything in them, from the top."""
        for number, row in enumerate(self.read(), 1):
            if any(row) and any(cells := [printable(cell) for cell in row]):
                yield number, cells


def csv_readings(text: str) -> list[Table]:
    """The text as each separator would split it. The right one is that in which the header makes sense."""
    return [Table("", partial(_csv_rows, text, separator)) for separator in SEPARATORS]


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    # An open quotation would swallow the rows after it without a word, and with them this last line.
    lines = chain(io.StringIO(text, newline=""), [_END])
    number = 1
    with suppress(csv.Error):
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            yield row
            number += 1
    raise Refused(f"Row {number}: a quotation mark is left open, or a cell is far too long.")


def worksheets(data: bytes) -> list[Table]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            # zipfile never yields more than an entry's stated size, so a false one gains nothing.
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_UNPACKED:
                raise Refused(f"The workbook unpacks to more than {LARGEST_UNPACKED // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
            return _read_workbook(data)
    except Refused:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise Refused("The file is not an xlsx workbook, or is damaged. Save it again as .xlsx or CSV.") from error


def _read_workbook(data: bytes) -> list[Table]:
    from openpyxl import load_workbook  # Importing it adds a fifth of a second to every start.

    values, formulas = (load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False))
    tables, cells = [], 0
    for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state != "visible":
            continue
        rows = []
        for shown, typed in zip(_cells(sheet), _cells(written), strict=True):
            cells += len(shown) or 1
            if cells > MOST_CELLS:
                raise Refused(f"The workbook has more than {MOST_CELLS:,} cells. Copy the roster to a new one.")
            rows.append(list(map(_text, shown, typed)))
        tables.append(Table(sheet.title, rows.copy))
    return tables


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs state a sheet's size wrongly.
    return sheet.iter_rows()


def _text(shown: Any, typed: Any) -> str:
    if shown.value is not None:
        return str(shown.value)
    # A formula that came to "" is stored as a string.
    return UNCALCULATED if typed.data_type == "f" and shown.data_type == "n" else ""


def guarded(text: str) -> str:
    """Text that a spreadsheet program will not run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
