"""What a character could buy with experience, and what they have to buy it with."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet, Sum

from campaigns.models import Campaign
from characters.models import Character, Feature, FeatureKind, Spend, SpendState
from characters.queries import schema
from characters.queries.roster import in_play

TRAIT = "trait"
FLAG = "flag"
FOR_SALE = (FeatureKind.SPECIALTY, FeatureKind.MERIT, FeatureKind.POWER)


@dataclass(frozen=True)
class Purchase:
    """The next dot of something on the sheet, or, where `before` is None, something that is not on it yet."""

    kind: str  # TRAIT, FLAG or a FeatureKind
    name: str
    heading: str
    priced_as: str
    before: int | None = None
    key: str = ""
    feature: Feature | None = None

    @property
    def code(self) -> str:
        """Names the rating too, so that a form drawn before a change buys nothing after it."""
        return f"{self.kind}:{self.feature.pk if self.feature else self.key}:{self.before}"

    @property
    def needs_name(self) -> bool:
        return not self.key and not self.feature

    @property
    def needs_dots(self) -> bool:
        return self.needs_name and self.kind != FeatureKind.SPECIALTY

    def rating_after(self, dots: int) -> int:
        if self.before is not None:
            return self.before + 1
        return dots if self.needs_dots else 0

    def suggested(self, campaign: Campaign, dots: int = 1) -> int | None:
        steps = range((self.before or 0) + 1, max(self.rating_after(dots), 1) + 1)
        costs = [campaign.rules.experience_cost(self.priced_as, step) for step in steps]
        return None if None in costs else sum(cost or 0 for cost in costs)


def purchases(campaign: Campaign, character: Character) -> dict[str, Purchase]:
    return {purchase.code: purchase for purchase in _purchases(campaign, character)}


def waiting_spends(character: Character) -> QuerySet[Spend]:
    return character.spends.filter(state=SpendState.WAITING)


def free_experience(character: Character) -> int:
    """Unspent, and not promised to a spend that waits."""
    return character.experience - waiting_spends(character).aggregate(promised=Sum("cost", default=0))["promised"]


def earners(campaign: Campaign) -> QuerySet[Character]:
    return in_play(campaign.characters.filter(player__isnull=False))


def _purchases(campaign: Campaign, character: Character) -> Iterator[Purchase]:
    for key, trait in schema.traits_for(campaign, character.species).items():
        dots = character.traits.get(key, 0)
        if dots < trait.highest and not trait.choices and not schema.is_gear(trait):
            priced_as = key if trait.kind == "rating" else trait.kind
            yield Purchase(TRAIT, trait.name, f"{trait.kind.title()}s", priced_as, dots, key)
    for feature in character.features.filter(kind__in=(FeatureKind.MERIT, FeatureKind.POWER)):
        if feature.dots < Feature.MOST_DOTS:
            heading = schema.heading_for(campaign, character.species, feature.kind)
            yield Purchase(feature.kind, feature.name, heading, feature.kind, feature.dots, feature=feature)
    for key, flag in schema.flags_for(campaign, npc=False).items():
        if key not in character.flags:
            yield Purchase(FLAG, flag.name, "Something new", FeatureKind.MERIT, key=key)
    for kind in FOR_SALE:
        yield Purchase(kind, f"A new {kind.label.lower()}", "Something new", kind)
