"""The ways to narrow a campaign's characters. A player's never depend on anything secret."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.models import Member
from characters.models import Character, Stage
from characters.models.character import MAY_AIL
from characters.queries.health import Health
from rules.situation import Sheet, Situation

IN_PLAY = Q(stage=Stage.APPROVED, died_at=None)


@dataclass(frozen=True)
class Filter:
    label: str
    rows: Q
    keeps: Callable[[Health], bool] | None = None


def in_play(characters: QuerySet[Character]) -> QuerySet[Character]:
    return characters.filter(IN_PLAY)


def filters_for(member: Member) -> dict[str, Filter]:
    filters = {"": Filter("Everyone", Q()), "mine": Filter("Mine", Q(player=member))}
    if member.runs_scenes:
        filters["npcs"] = Filter("NPCs", Q(player=None))
    if not member.is_storyteller:
        return filters
    rules = member.campaign.rules
    usual = rules.condition(rules.fresh(), Situation(Sheet(next(iter(rules.species))))).status
    return filters | {
        "players": Filter("Players’ characters", IN_PLAY & Q(player__isnull=False)),
        "applications": Filter("Applications", Q(stage=Stage.SUBMITTED)),
        "hurt": Filter("Hurt", MAY_AIL, lambda health: health.rough != "unhurt"),
        "down": Filter("Down", MAY_AIL, lambda health: health.rough == "down"),
        "injured": Filter("Injured", MAY_AIL, lambda health: bool(health.condition.injuries)),
        **{key: Filter(name, MAY_AIL, _has_status(key)) for key, name in rules.statuses.items() if key != usual},
        "drafts": Filter("Drafts", Q(stage__in=(Stage.DRAFT, Stage.RETURNED))),
        "retired": Filter("Retired", Q(stage=Stage.RETIRED)),
        "dead": Filter("Dead", Q(died_at__isnull=False)),
    }


def matching(member: Member, words: str) -> Q:
    # SQLite's LIKE knows the case of ASCII letters only.
    lookup, pattern = ("icontains", words) if words.isascii() else ("iregex", re.escape(words))
    columns = ("name", "concept", "player__name") if member.is_storyteller else ("name",)
    found = Q(*((f"{column}__{lookup}", pattern) for column in columns), _connector=Q.OR)
    if member.is_storyteller:
        species = member.campaign.rules.species
        found |= Q(species__in=[key for key, each in species.items() if each.name.casefold() == words.casefold()])
    return found


def _has_status(status: str) -> Callable[[Health], bool]:
    return lambda health: health.condition.status == status
