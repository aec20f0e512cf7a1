"""Opening an archive that anyone may have written, within stated limits."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import BadZipFile, Path, ZipFile

from pydantic import BaseModel, NonNegativeInt, ValidationError
from pydantic_core import from_json

from nightledger.transfer import format as archives
from nightledger.transfer.format import LONGEST_LINE, MANIFEST, MEGABYTE, Table
from rules.explanation import Refused

NUL = re.compile(rb"(?<!\\)(\\\\)*\\u0000")


class Manifest(BaseModel):
    format: str
    version: int
    rows: dict[str, NonNegativeInt]
    exported_by: int


@contextmanager
def opened(source: IO[bytes]) -> Iterator[Path]:
    """The folder that holds the manifest: some browsers unpack a download, and zipping it again adds a level."""
    try:
        with ZipFile(source) as archive:
            files = archive.infolist()
            # ZipFile never unpacks more than the size that a file declares.
            if len(files) > archives.MOST_FILES or sum(file.file_size for file in files) > archives.LARGEST_UNPACKED:
                limit = f"{archives.LARGEST_UNPACKED // MEGABYTE} MB in {archives.MOST_FILES} files"
                raise Refused(f"That archive unpacks to more than the limit of {limit}.")
            if any(file.flag_bits & 1 for file in files):
                raise Refused("That archive has a password. Use the file as it was downloaded.")
            manifests = [file.filename for file in files if file.filename.rpartition("/")[2] == MANIFEST]
            if len(manifests) != 1:
                raise Refused(f"That is not a campaign archive: it has {len(manifests)} files named {MANIFEST}.")
            yield Path(archive, manifests[0].removesuffix(MANIFEST))
    except (BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise Refused(f"That is not a whole zip file ({error}). Use the archive as it was downloaded.") from None


def manifest_of(archive: Path) -> Manifest:
    try:
        with (archive / MANIFEST).open("rb") as file:
            manifest = Manifest.model_validate_json(file.read(LONGEST_LINE))
    except ValidationError:
        raise Refused(f"That is not a campaign archive: its {MANIFEST} cannot be read.") from None
    if manifest.format != archives.FORMAT:
        raise Refused("That is not a Nightledger campaign archive.")
    if manifest.version != archives.VERSION:
        raise Refused(f"That archive is of version {manifest.version}. Upgrade this site to open it.")
    if unknown := manifest.rows.keys() - {table.name for table in archives.tables()}:
        raise Refused(f"That archive holds {min(unknown)}, which this site does not know. Upgrade the site.")
    return manifest


def rows_in(archive: Path, table: Table, expected: int) -> Iterator[tuple[int, dict[str, Any]]]:
    number = 0
    if (archive / table.file).exists():
        with (archive / table.file).open("rb") as file:
            while line := file.readline(LONGEST_LINE):
                number += 1
                yield number, _row(table, number, line)
    if number != expected:
        raise Refused(f"{table.file} has {number} lines, but the manifest says {expected}.")


def damaged(table: Table, number: int, problem: object) -> Refused:
    return Refused(f"{table.file}, line {number}: {problem}")


def _row(table: Table, number: int, line: bytes) -> dict[str, Any]:
    if len(line) == LONGEST_LINE:
        raise damaged(table, number, f"it is longer than the limit of {LONGEST_LINE // MEGABYTE} MB.")
    try:
        row = from_json(line, allow_inf_nan=False)
    except ValueError as error:
        raise damaged(table, number, f"it is not JSON ({error}).") from None
    if not isinstance(row, dict) or (b"\\u0000" in line and NUL.search(line)):
        raise damaged(table, number, "it must be a JSON object, with no NUL character.")
    return row
