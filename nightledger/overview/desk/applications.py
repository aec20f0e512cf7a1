from collections.abc import Iterator
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery

from campaigns.models import Campaign
from characters.models import Character, Comment, Feature, Stage
from characters.queries.schema import traits_for
from nightledger.overview.desk.papers import Desk, Item, ask, tap
from pages.prepared import prepared


@prepared
def _submitted(campaign_ids: list[int], *, limit: int) -> QuerySet[Any]:
    last_word = Comment.objects.filter(character=OuterRef("pk"), by=OuterRef("player")).order_by("-id").values("text")
    waiting = Character.objects.filter(campaign__in=campaign_ids, stage=Stage.SUBMITTED)
    noted = waiting.annotate(applicant=F("player__name"), note=Subquery(last_word[:1]))
    return noted.order_by("submitted_at")[:limit]


def items(desk: Desk) -> Iterator[Item]:
    characters = _submitted(desk.campaign_ids, limit=desk.limit)
    features = list(Feature.objects.filter(character__in=characters)) if characters else []
    for character in characters:
        campaign, ids = desk.campaign(character.campaign_id), (character.campaign_id, character.pk)
        own = [f"{each} {each.dots or ''}".strip() for each in features if each.character_id == character.pk]
        own += [flag.name for key, flag in campaign.rules.flags.items() if key in character.flags]
        species = campaign.rules.species[character.species].name
        yield Item(
            "Application",
            campaign,
            f"{character.applicant or 'Someone'} asks to play {character}",
            character.get_absolute_url(),
            character.submitted_at or character.created_at,
            facts=[f"{species}. {character.concept}", *_dots(campaign, character), ", ".join(own)],
            quote=character.note,
            steps=[
                tap("Approve", "characters:approve", *ids, seen=character.application),
                ask("Return with comments", "characters:return", *ids),
            ],
        )


def _dots(campaign: Campaign, character: Character) -> Iterator[str]:
    traits = traits_for(campaign, character.species)
    for kind in ("attribute", "skill", "rating"):
        rated = {t.name: character.traits.get(key, t.default) for key, t in traits.items() if t.kind == kind}
        if listed := ", ".join(f"{name} {dots}" for name, dots in rated.items() if dots):
            yield listed if kind == "rating" else f"{sum(rated.values())} dots of {kind}s: {listed}"
