"""Restoring an archive as a new campaign."""

from array import array
from collections.abc import Callable
from itertools import islice
from typing import IO, Any
from zipfile import Path

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction
from django.utils import timezone
from pydantic_core import to_json

from accounts.models import User
from campaigns.models import Campaign, Member, Role, Standing
from nightledger.transfer import reading
from nightledger.transfer.checking import SHAPES, UNREADABLE, check, complete
from nightledger.transfer.format import Table, referred_to, tables, target_of
from nightledger.transfer.packing import Progress
from nightledger.transfer.portraits import restore_portrait
from rules.explanation import Refused

BATCH = 500


def unpack(
    user: User,
    source: IO[bytes],
    *,
    as_exporter: bool,
    progress: Progress = lambda done, total: None,
    begun: Callable[[Campaign], None] = lambda campaign: None,
) -> Member:
    """Returns the user as the new campaign's head ST, and its only member with an account.

    Rows are committed in batches, so that play elsewhere goes on. Nobody can reach the campaign until the last.
    """
    with reading.opened(source) as archive:
        manifest = reading.manifest_of(archive)
        if manifest.rows.get(Table(Campaign).name) != 1:
            raise Refused("An archive holds exactly one campaign.")
        unpacker = _Unpacker(archive, progress, sum(manifest.rows.values()), begun)
        try:
            for table in tables():
                unpacker.load(table, manifest.rows.get(table.name, 0))
            return unpacker.hand_to(user, manifest.exported_by if as_exporter else None)
        except Exception:
            if unpacker.campaign:
                discard(unpacker.campaign)
            raise


def discard(campaign: Campaign) -> None:
    """Remove a campaign that was only partly restored, a batch at a time."""
    for character in campaign.characters.exclude(portrait=""):
        character.portrait.delete(save=False)
    for table in reversed(tables()):
        while ids := list(table.rows_of(campaign).reverse().values_list("pk", flat=True)[:BATCH]):
            table.model._base_manager.filter(pk__in=ids).delete()


class _Unpacker:
    def __init__(self, archive: Path, progress: Progress, total: int, begun: Callable[[Campaign], None]) -> None:
        self.archive, self.progress, self.total, self.begun = archive, progress, total, begun
        self.ids: dict[Table, array[int]] = {table: array("q") for table in referred_to()}
        self.campaign: Campaign | None = None
        self.archived_at = None
        self.done = 0

    def load(self, table: Table, expected: int) -> None:
        fields = table.fields
        own = [field for field in fields if field.is_relation and target_of(field) == table]
        rows = reading.rows_in(self.archive, table, expected)
        while batch := list(islice(rows, BATCH)):
            built = [self._built(table, number, row, fields, own) for number, row in batch]
            try:
                with transaction.atomic():
                    self._save(table, built, batch, own)
            except (IntegrityError, DataError, *UNREADABLE) as error:
                raise reading.damaged(table, batch[0][0], f"from here on, the rows do not fit ({error}).") from None
            self.done += len(batch)
            self.progress(self.done, self.total)

    def _built(self, table: Table, number: int, row: dict[str, Any], fields: list[Any], own: list[Any]) -> Any:
        values = {}
        for field in fields:
            try:
                value = row[field.name]
                values[field.attname] = None if field in own else self._value(field, value)
            except KeyError:
                raise reading.damaged(table, number, f"{field.name} is missing.") from None
            except ValidationError as error:
                raise reading.damaged(table, number, f"{field.name}: {error.messages[0]}") from None
            except UNREADABLE:
                raise reading.damaged(table, number, f"{field.name} is not a value of its kind.") from None
        return table.model(**values)

    def _value(self, field: Any, value: Any) -> Any:
        if value is None:
            if not field.null:
                raise ValidationError("it cannot be null.")
            return None
        if field.is_relation:
            ids = self.ids[target_of(field)]
            if type(value) is not int or not 0 < value <= len(ids):
                raise ValidationError(f"{target_of(field).file} has no such line.")
            return ids[value - 1]
        if isinstance(field, models.FileField):
            return value
        if isinstance(field, models.JSONField) and (shape := SHAPES.get(str(field).lower())):
            shape.validate_json(to_json(value), strict=True)
        value = field.to_python(value)
        if isinstance(field, models.DateTimeField) and timezone.is_naive(value):
            raise ValidationError("a time needs its offset from UTC.")
        if field.choices and value != "" and value not in dict(field.flatchoices):
            raise ValidationError(f"{value!r} is not one of its choices.")
        field.run_validators(value)
        return value

    def _save(self, table: Table, built: list[Any], batch: list[tuple[int, dict[str, Any]]], own: list[Any]) -> None:
        if table.model is Campaign:
            # Archived until it is whole, so that no deadline is settled against half a record.
            self.archived_at, built[0].archived_at = built[0].archived_at, timezone.now()
        elif self.campaign:
            complete(self.campaign, built)
        portraits = [(each, each.portrait.name) for each in built if getattr(each, "portrait", None)]
        for character, _ in portraits:
            character.portrait = ""
        table.model._base_manager.bulk_create(built)
        if table in self.ids:
            self.ids[table].extend(each.pk for each in built)
        for character, name in portraits:
            restore_portrait(character, self.archive, name)
        for each, (number, row) in zip(built, batch, strict=True):
            for field in own:
                if row[field.name] is not None:
                    if not 0 < row[field.name] < number:
                        raise reading.damaged(table, number, f"{field.name} must point to an earlier line.")
                    setattr(each, field.attname, self.ids[table][row[field.name] - 1])
                    each.save(update_fields=[field.name])
        if table.model is Campaign:
            self.campaign = built[0]
            self.begun(built[0])

    def hand_to(self, user: User, exporter: int | None) -> Member:
        assert self.campaign
        campaign, members = self.campaign, self.ids[Table(Member)]
        check(campaign)
        with transaction.atomic():
            campaign.members.active().update(standing=Standing.UNCLAIMED)
            member = Member(campaign=campaign, accepted_policy=campaign.death_policy)
            if exporter is not None and 0 < exporter <= len(members):
                member = campaign.members.get(pk=members[exporter - 1])
            member.user, member.name, member.role, member.standing = user, user.username, Role.HEAD, Standing.ACTIVE
            member.save()
            campaign.archived_at = self.archived_at
            campaign.save(update_fields=["archived_at"])
        return member
