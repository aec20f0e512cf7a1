"""What a restored row needs beyond its own fields, and proof that the site can read what the JSON fields hold."""

import re
from collections.abc import Callable, Iterator
from dataclasses import make_dataclass
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter

from campaigns.models import Campaign
from campaigns.queries import clock
from characters.models import Character
from characters.queries.health import health_of
from characters.queries.replay import replay
from combat.models import SceneObject
from combat.models.attack import Means
from combat.models.defeat import Option
from rules.clock import Span
from rules.explanation import Refused
from scenes.models import Entry
from scenes.rendering import render

UNREADABLE = (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError)
HIGHEST_TRAIT = 1000
FRACTION = re.compile(r"[0-9]+(/[0-9]+)?")  # Python also reads "1e999999999", and never finishes.


class _OwnTrait(BaseModel, extra="forbid"):
    """Only what a campaign can choose. A range of its own would be drawn dot by dot, however long."""

    key: str
    name: str
    kind: Literal["attribute", "skill", "rating"]
    group: str = ""


# Before Python 3.12, pydantic cannot read the standard TypedDict.
_Option: Any = make_dataclass("Option", Option.__annotations__.items())
_Means: Any = make_dataclass("Means", Means.__annotations__.items())
SHAPES: dict[str, TypeAdapter[Any]] = {
    "campaigns.campaign.clock": TypeAdapter(Span),
    "campaigns.campaign.custom_traits": TypeAdapter(list[_OwnTrait]),
    "campaigns.campaign.house_rules": TypeAdapter(list[str]),
    "campaigns.clockspan.span": TypeAdapter(Span),
    "campaigns.custominjury.tags": TypeAdapter(list[str]),
    "characters.character.traits": TypeAdapter(dict[str, int]),
    "characters.character.flags": TypeAdapter(list[str]),
    "characters.ledgerentry.steps": TypeAdapter(list[tuple[str, str]]),
    "characters.ledgerentry.prompts": TypeAdapter(list[str]),
    "combat.offer.options": TypeAdapter(list[_Option]),
    "combat.offer.knowingly_declined": TypeAdapter(list[list[str]]),
    "combat.attack.means": TypeAdapter(_Means),
    "combat.attack.riposte": TypeAdapter(_Means),
}


def complete(campaign: Campaign, rows: list[Any]) -> None:
    if isinstance(rows[0], Entry):
        authors = campaign.members.only("campaign", "name").in_bulk({row.author_id for row in rows})
        characters = campaign.characters.only("campaign", "name").in_bulk({row.character_id for row in rows})
        for row in rows:
            row.author, row.character = authors.get(row.author_id), characters.get(row.character_id)
            render(row, campaign.ruleset)


def check(campaign: Campaign) -> None:
    for what, read in _readings(campaign):
        try:
            read()
        except (*UNREADABLE, Refused):
            raise Refused(f"The archive's record of {what} is damaged.") from None


def _readings(campaign: Campaign) -> Iterator[tuple[str, Callable[[], object]]]:
    rules = campaign.rules
    yield "the clock", lambda: (clock.moment(campaign), Span(**campaign.clock_spans.order_by("id")[0].span))
    yield "the weapons", lambda: [rules.blow(weapon.for_rules, 1, 0) for weapon in campaign.weapons.all()]
    things = SceneObject.objects.filter(scene__campaign=campaign)
    yield "the objects", lambda: [_read_object(thing) for thing in things.iterator()]
    for character in campaign.characters.iterator():
        yield character.name, partial(_read_character, campaign, character)


def _read_object(thing: SceneObject) -> tuple[str, str]:
    if not FRACTION.fullmatch(thing.damage):
        raise ValueError
    return thing.material_name, thing.condition


def _read_character(campaign: Campaign, character: Character) -> None:
    if character.species not in campaign.rules.species:
        raise ValueError
    if not all(0 <= dots <= HIGHEST_TRAIT for dots in character.traits.values()):
        raise ValueError
    replay(campaign, character)
    health_of(campaign, character).condition  # noqa: B018
