from collections.abc import Iterable, Mapping

from django.db.models import prefetch_related_objects

from campaigns.models import Member
from characters.models import Character
from characters.queries.health import Health, health_of


def health_across(places: Mapping[int, Member], characters: Iterable[Character]) -> list[Health]:
    """For characters of several campaigns, in one query at most. `places` is keyed by campaign id."""
    characters = list(characters)
    prefetch_related_objects([each for each in characters if each.snapshot.get("holds")], "holds")
    return [health_of(places[each.campaign_id].campaign, each) for each in characters]
