from dataclasses import dataclass

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.gate import member_view
from campaigns.models import Member
from characters import access
from characters.models import Character, Stage
from characters.models.character import LONG_TEXTS
from characters.queries.health import Health, health_of_all
from characters.queries.roster import filters_for, matching
from characters.views.drawing import status_of
from pages.paging import paged
from pages.parameters import searched_for
from rules.condition import Affliction

PAGE = 24


@dataclass(frozen=True)
class Row:
    """All that the template is given, so that it cannot show what the reader may not know."""

    url: str
    name: str
    portrait_url: str
    about: str
    badges: list[tuple[str, str]]
    injuries: tuple[Affliction, ...]


@member_view
def roster(request: HttpRequest, member: Member) -> HttpResponse:
    filters = filters_for(member)
    show = request.GET.get("show", "")
    chosen = filters.get(show, filters[""])
    words = searched_for(request)
    characters = access.visible_characters(member).filter(chosen.rows)
    if words:
        characters = characters.filter(matching(member, words))
    characters = characters.defer(*LONG_TEXTS).annotate(player_name=F("player__name"))
    page = paged(request, characters, ("name", "id"), size=PAGE)
    ailing = health_of_all(member.campaign, [each for each in page if each.unwell or each.defeated])
    healths = {health.character.pk: health for health in ailing}
    return render(
        request,
        "characters/roster.html",
        {
            "member": member,
            "rows": [
                _row(member, each, each.player_name, healths.get(each.pk))
                for each in page
                if not chosen.keeps or chosen.keeps(healths[each.pk])
            ],
            "page": page,
            "filters": [(key, each.label) for key, each in filters.items()],
            "show": show,
            "words": words,
            "narrowed": bool(words) or chosen is not filters[""],
            "sifted": bool(chosen.keeps),
        },
    )


def _row(member: Member, character: Character, player: str | None, health: Health | None) -> Row:
    badges, about = [], ""
    injuries: tuple[Affliction, ...] = ()
    if character.stage != Stage.APPROVED:
        badges.append((Stage(character.stage).label, "gilt" if character.stage == Stage.SUBMITTED else ""))
    if character.hidden:
        badges.append(("Hidden", ""))
    rough = "dead" if character.died_at else health.rough if health else "unhurt"
    if access.may_see_sheet(member, character):
        species = member.campaign.rules.species[character.species].name
        about = " · ".join(filter(None, (species, player or "NPC", character.concept)))
        if health and not character.died_at:
            injuries = health.condition.injuries
            rough = status_of(health)
    if rough != "unhurt":
        badges.append((rough, "danger"))
    return Row(character.get_absolute_url(), character.name, character.portrait_url, about, badges, injuries)
