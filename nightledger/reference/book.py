"""Putting a rulebook together. Its fixed chapters are rendered once."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from nightledger.reference import tables
from nightledger.reference.markup import OUTSIDE, RULING
from rules.injuries import INJURIES, Custom
from rules.interface import RuleSet
from rules.registry import RULESETS
from rules.schema import HouseRule, Weapon

HEADING = re.compile(r'<h2 id="([\w-]+)">([^<]+)</h2>')


@dataclass(frozen=True)
class Book:
    ruleset: RuleSet[Any]
    contents: Sequence[tuple[str, str]]
    game: SafeString
    weapons: SafeString
    defeat: SafeString
    death: SafeString
    house_rules: Sequence[tuple[HouseRule, bool]]
    own_injuries: SafeString | None = None


@cache
def chapter(name: str, key: str) -> SafeString:
    ruleset = RULESETS[key]
    context = {
        "ruleset": ruleset,
        "ruling": RULING,
        "outside": OUTSIDE,
        "tables": tables.OF_GAME.get(key, {}),
        "injuries": tables.injuries(ruleset, INJURIES.values()),
    }
    return render_to_string(f"reference/chapters/{name}.html", context)


@cache
def contents(key: str) -> list[tuple[str, str]]:
    own, defeat, death = (HEADING.findall(chapter(name, key)) for name in (key, "defeat", "death"))
    return [*own, ("weapon-list", "Weapons and hazards"), *defeat, *death, ("house-rules", "House rules")]


def bound(key: str, weapons: Iterable[Weapon], switched_on: Sequence[str], own: Sequence[Custom] = ()) -> Book:
    ruleset = RULESETS[key]
    return Book(
        ruleset,
        contents(key),
        game=chapter(key, key),
        weapons=tables.weapons(ruleset, weapons),
        defeat=chapter("defeat", key),
        death=chapter("death", key),
        house_rules=[(rule, rule.key in switched_on) for rule in ruleset.house_rules.values()],
        own_injuries=tables.injuries(ruleset, (each.injury() for each in own)) if own else None,
    )


@cache
def public(key: str) -> Book:
    ruleset = RULESETS[key]
    return bound(key, ruleset.weapons, [rule.key for rule in ruleset.house_rules.values() if rule.default])


def of_campaign(campaign: Campaign) -> Book:
    weapons = (weapon.for_rules for weapon in campaign.weapons.all())
    own = [Custom(**injury.for_rules) for injury in campaign.injuries.order_by("name")]
    return bound(campaign.ruleset, weapons, campaign.house_rules, own)
