"""A whole roster from a spreadsheet: a header, then a character to a row."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice, zip_longest

from characters.importers.documents import squash
from characters.importers.fitting import Fitting
from characters.importers.preview import Arrival
from characters.importers.spreadsheets import UNCALCULATED, Row, Table, unguarded
from rules.explanation import Refused
from rules.pools import POOLS
from rules.schema import Trait

MOST_CHARACTERS = 5_000
MOST_COLUMNS = 300
LATEST_HEADER = 20  # titles and notes may come before it
MOST_FAULTS_NAMED = 10

WORDS = ("name", "species", "player", "concept", "description", "notes")
EXPORTED_ONLY = ("stage", "condition")
OTHER_NAMES = {"character": "name", "charactername": "name", "playername": "player", "armor": "armour"}
BLANKS = {"", "-", "–", "—", "n/a", "na", "#n/a", "null"}
YES, NO = {"yes", "y", "true", "x", "1", "✓"}, {"no", "n", "false", "0"}

# What each column holds: the field of an `Arrival` that it goes to, and its key there.
Column = tuple[str, str]


def read(tables: Iterable[Table], fitting: Fitting) -> list[Arrival]:
    known = _known_columns(fitting)
    headed = [(table, *row) for table in tables if (row := _header(table, known))]
    if not headed:
        raise Refused(
            "No header row was found. A roster needs a row of headers with “name”, “species” and the traits’ names. "
            "Otherwise, choose a character’s JSON file from Progeny, Foundry or Nightledger."
        )
    table, header_number, header = max(headed, key=lambda found: sum(squash(cell) in known for cell in found[2]))
    for other, _, _ in headed:
        if other.name != table.name:
            fitting.warn(f"Only the worksheet “{table.name}” is read. Import “{other.name}” from a file of its own.")
    columns = _columns(header_number, header, known, fitting)

    arrivals, faults = [], []
    for number, cells in table.rows():
        if number <= header_number or cells == header:  # it may be repeated where a printed page began
            continue
        fitting.place = f"Row {number}: "
        try:
            arrivals.append(fitting.fit(_arrival(cells, header, columns, fitting)))
        except Refused as refusal:
            faults.append(fitting.place + refusal.message)
        if len(arrivals) > MOST_CHARACTERS:
            raise Refused(f"A roster holds at most {MOST_CHARACTERS:,} characters. Split it into several files.")
        if len(faults) == MOST_FAULTS_NAMED:
            faults.append("The rows after that were not checked.")
            break
    fitting.place = ""
    if faults or not arrivals:
        raise Refused("\n".join(faults) or "The roster has a header but no characters under it.")
    return arrivals


def _known_columns(fitting: Fitting) -> dict[str, Column]:
    known = {}
    for kind, named in (("pools", POOLS), ("flags", fitting.rules.flags), ("traits", fitting.traits)):
        for key, each in named.items():
            known[squash(key)] = known[squash(each.name)] = (kind, key)
    known |= {word: ("words", word) for word in WORDS}
    known |= {word: (word, word) for word in ("hidden", *EXPORTED_ONLY)}
    return {other: known[usual] for other, usual in OTHER_NAMES.items() if usual in known} | known


def _header(table: Table, known: dict[str, Column]) -> Row | None:
    with suppress(Refused):  # text that is split by the wrong separator may not even parse
        for number, cells in islice(table.rows(), LATEST_HEADER):
            found = {known.get(squash(cell)) for cell in cells[:MOST_COLUMNS]} - {None}
            if len(found) > 1:
                return number, cells
    return None


def _columns(number: int, header: list[str], known: dict[str, Column], fitting: Fitting) -> list[Column | None]:
    if any(header[MOST_COLUMNS:]):
        raise Refused(f"Row {number}: a roster has at most {MOST_COLUMNS} columns.")
    columns: list[Column | None] = []
    for title in header[:MOST_COLUMNS]:
        column = known.get(squash(title))
        if column and column in columns:
            raise Refused(f"Row {number}: two columns are for “{title}”. Remove one.")
        if title and not column:
            near = get_close_matches(squash(title[:40]), known, n=1, cutoff=0.75)
            hint = f" Should it be “{known[near[0]][1]}”?" if near else ""
            fitting.warn(f"The column “{title[:40]}” is not on this sheet, and is left out.{hint}")
        columns.append(column)
    for needed in ("name", "species"):
        if ("words", needed) not in columns:
            raise Refused(f"Row {number}: the header has no “{needed}” column.")
    return columns


def _arrival(cells: list[str], header: list[str], columns: list[Column | None], fitting: Fitting) -> Arrival:
    arrival = Arrival("", "")
    for title, (kind, key), cell in _titled(cells, header, columns, fitting):
        if cell == UNCALCULATED:
            raise Refused(f"{title} is {cell}. Open the workbook in a spreadsheet program and save it.")
        if kind == "words":
            setattr(arrival, key, unguarded(cell))
        elif cell.lower() in BLANKS:
            if kind == "traits" and (trait := fitting.traits[key]).default and not trait.species:
                fitting.warn(f"{title} is blank, and starts at {trait.default}.")
        elif kind == "traits":
            arrival.traits[key] = _rating(title, cell, fitting.traits[key])
        elif kind == "pools":
            arrival.pools[key] = _rating(title, cell, Trait(key, title, "rating", highest=POOLS[key].highest))
        elif kind == "flags" and _yes(title, cell):
            arrival.flags.append(key)
        elif kind == "hidden":
            arrival.hidden = _yes(title, cell)
        elif kind in EXPORTED_ONLY and squash(cell) not in ("approved", "unhurt"):
            fitting.warn(f"{title} is “{cell[:40]}”, but a roster’s characters arrive unhurt and in play.")
    if not arrival.name:
        raise Refused("the name is empty.")
    arrival.species = _species(arrival.species, fitting)
    return arrival


def _titled(
    cells: list[str], header: list[str], columns: list[Column | None], fitting: Fitting
) -> Iterator[tuple[str, Column, str]]:
    if any(cells[len(header) :]):
        raise Refused("it has more cells than the header. If a name holds a comma, put it in quotation marks.")
    for title, column, cell in zip_longest(header[: len(columns)], columns, cells[: len(columns)]):
        if column:
            yield title, column, cell or ""
        elif cell and not title:
            fitting.warn(f"“{cell[:40]}” is under no header, and is left out.")


def _species(cell: str, fitting: Fitting) -> str:
    for key, species in fitting.rules.species.items():
        if squash(cell) in (squash(key), squash(species.name)):
            return key
    fault = f"“{cell[:40]}” is not a species of {fitting.rules.name}" if cell else "the species is empty"
    raise Refused(f"{fault}. Use one of: {', '.join(fitting.rules.species)}.")


def _rating(title: str, cell: str, trait: Trait) -> int:
    rating = None
    # Not "3,000", which may be three or three thousand.
    if whole := re.fullmatch(r"'?([+-]?\d{1,6})(?:[.,]0{0,2})?(?:[eE]\+?0+)?", unicodedata.normalize("NFKC", cell)):
        rating = int(whole[1])
    elif re.fullmatch(r"[●•⬤○◦ ]+", cell):
        rating = sum(map(cell.count, "●•⬤"))
    elif trait.choices:
        rating = {squash(name): value for value, name in trait.choices}.get(squash(cell))
    if rating is not None and rating in trait.ratings:
        return rating
    choices = ", ".join(f"{value} ({name})" for value, name in trait.choices)
    allowed = f"one of {choices}" if choices else f"a whole number from {trait.lowest} to {trait.highest}"
    raise Refused(f"{title} is “{cell[:40]}”, and must be {allowed}.")


def _yes(title: str, cell: str) -> bool:
    if cell.lower() not in YES | NO:
        raise Refused(f"{title} is “{cell[:40]}”, and must be yes or no.")
    return cell.lower() in YES
