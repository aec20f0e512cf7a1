"""Writing a campaign archive, a row at a time."""

import json
import shutil
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.db import connection, models, transaction

from campaigns.models import Campaign, Member, Standing
from nightledger.transfer.format import FORMAT, MANIFEST, VERSION, Table, referred_to, tables, target_of

Progress = Callable[[int, int], None]
BATCH = 2000


def pack(exporter: Member, target: IO[bytes], progress: Progress = lambda done, total: None) -> None:
    campaign = exporter.campaign
    with _one_moment(), ZipFile(target, "w", ZIP_DEFLATED) as archive:
        counts = {table.name: table.rows_of(campaign).count() for table in tables()}
        packer = _Packer(campaign)
        total, done = sum(counts.values()), 0
        for table in tables():
            with archive.open(table.file, "w", force_zip64=True) as file:
                for line in packer.lines(table):
                    file.write(line)
                    done += 1
                    if done % BATCH == 0:
                        progress(done, total)
        for name, stored in packer.files.items():
            with default_storage.open(stored) as source, archive.open(name, "w") as copy:
                shutil.copyfileobj(source, copy)
        exported_by = packer.line_of(Table(Member), exporter.pk)
        manifest = {"format": FORMAT, "version": VERSION, "rows": counts, "exported_by": exported_by}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1, sort_keys=True))


class _Packer:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.ids: dict[Table, array[int]] = {table: array("q") for table in referred_to()}
        self.files: dict[str, str] = {}

    def line_of(self, table: Table, pk: int) -> int:
        return bisect_left(self.ids[table], pk) + 1

    def lines(self, table: Table) -> Iterator[bytes]:
        fields = table.fields
        names, seen = [field.name for field in fields], self.ids.get(table)
        converters = [(field.name, convert) for field in fields if (convert := self._converter(field))]
        encode = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode
        rows = table.rows_of(self.campaign).values_list("pk", *(field.attname for field in fields))
        for pk, *values in rows.iterator(BATCH):
            if seen is not None:
                seen.append(pk)
            row = dict(zip(names, values, strict=True))
            for name, convert in converters:
                if row[name] is not None:
                    row[name] = convert(row[name])
            yield f"{encode(row)}\n".encode()

    def _converter(self, field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
        if field.is_relation:
            ids = self.ids[target_of(field)]
            return lambda pk: bisect_left(ids, pk) + 1
        if field is Member._meta.get_field("standing"):
            return lambda standing: Standing.UNCLAIMED if standing == Standing.ACTIVE else standing
        if isinstance(field, models.FileField):
            return self._file
        if isinstance(field, models.DateTimeField):
            return datetime.isoformat
        return str if isinstance(field, models.UUIDField | models.DecimalField) else None

    def _file(self, stored: str) -> str:
        if not stored or not default_storage.exists(stored):
            return ""
        name = f"portraits/{len(self.files) + 1}{PurePosixPath(stored).suffix}"
        self.files[name] = stored
        return name


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every table as it stood at one instant, while play goes on."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # `atomic` would begin with the write lock, and hold up every player.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
