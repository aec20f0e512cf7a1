"""What a campaign archive holds: a zip of a manifest, one JSON Lines file for each table, and portraits.

Rows have no ids. A reference is the number of the line that it points to, so an archive reads the same whichever
database it came from.
"""

from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db import models

from campaigns.models import Campaign

FORMAT = "nightledger-campaign"
VERSION = 1
MANIFEST = "manifest.json"

MEGABYTE = 1024 * 1024
LARGEST_ARCHIVE = 1024 * MEGABYTE
LARGEST_UNPACKED = 8 * 1024 * MEGABYTE
LONGEST_LINE = 4 * MEGABYTE
MOST_FILES = 50_000

APPS = ("campaigns", "characters", "scenes", "combat")
# Secrets of this site, and what is only true of the people on it.
TABLES_LEFT_OUT = {"campaigns.invite", "campaigns.webhook", "campaigns.delivery", "scenes.seat"}
FIELDS_LEFT_OUT = {
    "campaigns.campaign": {"on_discord"},
    "campaigns.member": {"user", "lines", "veils"},
    "scenes.entry": {"html", "detailed_html"},  # made again from the text: an archive's markup is never trusted
}


@dataclass(frozen=True)
class Table:
    model: type[models.Model]

    @property
    def name(self) -> str:
        return self.model._meta.label_lower

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    @property
    def fields(self) -> list["models.Field[Any, Any]"]:
        left_out = FIELDS_LEFT_OUT.get(self.name, set())
        return [field for field in self.model._meta.fields if not field.primary_key and field.name not in left_out]

    @property
    def targets(self) -> set["Table"]:
        return {target_of(field) for field in self.fields if field.is_relation}

    def rows_of(self, campaign: Campaign) -> "models.QuerySet[Any]":
        return self.model._base_manager.filter(**{self._way_to_campaign(): campaign.pk}).order_by("pk")

    def _way_to_campaign(self) -> str:
        if self.model is Campaign:
            return "pk"
        owner = next(field for field in self.fields if field.is_relation and not field.null)
        return f"{owner.name}__{target_of(owner)._way_to_campaign()}"


def target_of(field: "models.Field[Any, Any]") -> Table:
    return Table(field.related_model)  # type: ignore[arg-type]


@cache
def tables() -> tuple[Table, ...]:
    """Each after the tables that it refers to."""
    every = [Table(model) for app in APPS for model in apps.get_app_config(app).get_models(include_auto_created=True)]
    needs = {table: table.targets - {table} for table in every if table.name not in TABLES_LEFT_OUT}
    return tuple(TopologicalSorter(needs).static_order())


@cache
def referred_to() -> frozenset[Table]:
    return frozenset(target for table in tables() for target in table.targets)
