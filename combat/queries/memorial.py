from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from campaigns.models import Member
from combat.access.defeats import visible_deaths
from combat.models import Death, Grounds
from scenes.access import visible_scenes


def memorial_rows(member: Member, *, npcs: bool) -> QuerySet[Death, dict[str, Any]]:
    deaths = visible_deaths(member).filter(reversed_at=None, character__player__isnull=npcs)
    return deaths.values(
        *("id", "at", "grounds", "epitaph", "approver_had_stake", "character_id", "defeat_id"),
        name=F("character__name"),
        approved_by=F("approver__name"),
        scene=F("defeat__scene__title"),
        victor_id=F("defeat__victor"),
        victor_name=F("defeat__victor__name"),
        victor_hidden=F("defeat__victor__hidden"),
        seen=Exists(visible_scenes(member).filter(pk=OuterRef("defeat__scene"))),
    )


def with_witnesses(member: Member, rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Who stood in a private scene is that scene's secret."""
    witnessed = Death.witnesses.through.objects.filter(death__in=[row["id"] for row in rows if row["seen"]])
    if not member.runs_scenes:
        witnessed = witnessed.filter(character__hidden=False)
    names = defaultdict(list)
    for death_id, character_id, name in witnessed.order_by("id").values_list("death", "character", "character__name"):
        names[death_id].append((character_id, name))
    return [
        row
        | {
            "victor": row["victor_name"] if row["seen"] and (member.runs_scenes or not row["victor_hidden"]) else "",
            "witnesses": [name for pk, name in names[row["id"]] if pk != row["victor_id"]],
            "cause": Grounds(row["grounds"]).label,
        }
        for row in rows
    ]
