from collections.abc import Iterable, Mapping

from campaigns.models import Member
from characters.models import Character
from characters.queries.health import Health, health_of, read_holds


def health_across(places: Mapping[int, Member], characters: Iterable[Character]) -> list[Health]:
    """For characters of several campaigns, in one query at most. `places` is keyed by campaign id."""
    characters = list(characters)
    read_holds(characters)
    return [health_of(places[each.campaign_id].campaign, each) for each in characters]
