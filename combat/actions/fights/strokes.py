"""One side's part in a contest: checking that they may make it, rolling it or typing it in, and logging it."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.models import Member, Weapon
from characters.models import Character
from characters.queries.health import health_of
from combat.actions.defeats import course as defeats
from combat.models import Means
from combat.queries.attacks import means_of, weapons_for
from rules.explanation import Refused
from rules.rolls import Roll, RollRequest
from rules.wording import successes
from scenes.actions import log
from scenes.actions.dice import detail_of, roll_for
from scenes.actions.writing import checked
from scenes.models import Audience, EntryKind, Scene

HIGHEST_SCORE = 99
LARGEST_BONUS = 20
LONGEST_DESCRIPTION = 80


@dataclass(frozen=True, slots=True)
class Dice:
    """How a score is come by: `typed` in from elsewhere, or else rolled here."""

    typed: int | None = None
    bonus: int = 0
    boosts: frozenset[str] = frozenset()


PLAIN_ROLL = Dice()


@dataclass(frozen=True, slots=True)
class Stroke:
    score: int
    summary: str
    roll: dict[str, Any] | None = None

    @classmethod
    def rolled(cls, roll: Roll) -> "Stroke":
        return cls(roll.score, roll.summary, detail_of(roll))


def make(actor: Member, character: Character, request: RollRequest, dice: Dice, *, total: bool = False) -> Stroke:
    """A typed score is successes, or a `total` to set against one that the site rolled."""
    if abs(dice.bonus) > LARGEST_BONUS:
        raise Refused(f"A modifier is {LARGEST_BONUS} at most, either way.", field="bonus")
    health_of(actor.campaign, character).require_able()
    if dice.typed is None:
        return Stroke.rolled(roll_for(actor, character, replace(request, bonus=dice.bonus, boosts=dice.boosts)))
    require_score(dice.typed, "typed")
    if dice.bonus or dice.boosts:
        raise Refused("A typed-in result is final: leave it empty to roll here with modifiers.", field="typed")
    return Stroke(dice.typed, f"total {dice.typed}" if total else successes(dice.typed))


def require_score(score: int, field: str, lowest: int = 0) -> None:
    if not lowest <= score <= HIGHEST_SCORE:
        raise Refused(f"Enter a number from {lowest} to {HIGHEST_SCORE}.", field=field)


def take_up(actor: Member, character: Character, weapon: Weapon, shown_as: str) -> Means:
    """Refuses someone who cannot strike, or cannot strike with that."""
    health_of(actor.campaign, character).require_able()
    defeats.require_settled(actor.campaign, character)
    if actor.campaign.rules.storyteller_only(weapon.for_rules) and not actor.is_storyteller:
        raise Refused("Only a storyteller can use that.", field="weapon")
    if weapon not in weapons_for(actor, character):
        raise Refused(f"{character} does not carry that.", field="weapon")
    return means_of(actor, weapon, checked(shown_as, LONGEST_DESCRIPTION, "shown_as"))


def wielding(means: Means) -> str:
    return f" with {means['shown_as']}" if means["shown_as"] else ""


def write(
    actor: Member,
    scene: Scene,
    character: Character,
    deed: str,
    stroke: Stroke,
    means: Means | None = None,
    *,
    unseen: bool = False,
) -> None:
    """The score is public. The dice and the weapon's own name go only to those who may see the sheet."""
    detail = dict(stroke.roll or {})
    if detail.get("outcome") == "success":
        detail["outcome"] = ""  # half of a contest has not succeeded yet
    if means:
        detail["steps"] = [[f"Weapon: {means['name']}", ""], *detail.get("steps", ())]
    log.append(
        actor.campaign,
        scene,
        EntryKind.ROLL,
        f"{deed}: {stroke.summary}." if stroke.summary else f"{deed}.",
        author=actor,
        character=character,
        detail=detail or None,
        audience=Audience.STAFF if unseen else Audience.EVERYONE,
        typed_in=stroke.roll is None and actor.campaign.rules.uses_dice,
    )
