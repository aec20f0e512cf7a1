"""Rolls that stand by themselves in the log. An attack's and a defence's belong to the fight."""

from collections.abc import Collection

from campaigns.access import require_runs_scenes
from campaigns.locking import action
from campaigns.models import Member
from characters.access import require_control
from characters.dice import throw
from characters.models import Character
from characters.queries.health import health_of
from rules import wording
from rules.explanation import Refused
from rules.rolls import RollRequest
from scenes import access, commands
from scenes.actions import dice, log
from scenes.actions.writing import LONGEST_NOTE, checked, pace
from scenes.models import Audience, Entry, EntryKind, Scene
from scenes.queries.rolls import boosts_of, rollable

MOST_TRAITS = 3
LARGEST_BONUS = 50
HIGHEST_DIFFICULTY = 99
MOST_SUCCESSES = 999
MOST_PLAIN_DICE = 50
MOST_SIDES = 1000


@action
def roll(
    actor: Member, *, scene: Scene, character: Character, request: RollRequest, purpose: str = "", secret: bool = False
) -> Entry:
    _require_roller(actor, scene, character)
    pace(actor)
    return _roll(actor, scene, character, request, purpose, secret)


@action
def reroll(actor: Member, *, entry: Entry, positions: Collection[int]) -> Entry:
    """The first roll stays in the log as it fell."""
    character = require_rerollable(actor, entry)
    rolled = dice.reroll_for(actor, character, dice.roll_of(entry.detail or {}), positions)
    entry.may_reroll = False
    log.amend(actor.campaign, entry)
    return log.append(
        actor.campaign,
        entry.scene,
        EntryKind.ROLL,
        f"{character.name} re-rolls: {rolled.summary}.",
        author=actor,
        character=character,
        detail=dice.detail_of(rolled),
        audience=Audience(entry.audience),
    )


def require_rerollable(actor: Member, entry: Entry) -> Character:
    scene, character = entry.scene, entry.character
    if not (character and entry.may_reroll):
        raise Refused("That roll stands. A roll from the sheet can be re-rolled once, in games that allow it.")
    _require_roller(actor, scene, character)
    if scene.entries.filter(seq__gt=entry.seq, kind=EntryKind.ROLL, character=character).exists():
        raise Refused(f"{character.name} has rolled since, so that roll stands.")
    return character


@action
def type_in_result(actor: Member, *, scene: Scene, character: Character, purpose: str, successes: int) -> Entry:
    """A result from another roller, or from real dice."""
    _require_roller(actor, scene, character)
    pace(actor)
    health_of(actor.campaign, character).require_able()
    require_typable(successes)
    text = f"{character.name} rolls{_aside(purpose)}: {wording.successes(successes)}."
    return log.append(actor.campaign, scene, EntryKind.ROLL, text, author=actor, character=character, typed_in=True)


def require_typable(successes: int) -> None:
    if not 0 <= successes <= MOST_SUCCESSES:
        raise Refused(f"Enter from 0 to {MOST_SUCCESSES} successes.", field="successes")


def obey(actor: Member, scene: Scene, character: Character | None, command: commands.Command) -> Entry:
    """Make a post's roll, for the character whom the actor has been found to speak for."""
    access.require_playing(scene)
    campaign = actor.campaign
    if plain := commands.plain_dice(command.asked):
        return _throw(actor, scene, character, *plain, command)
    _require_dice(actor)
    if character is None:
        raise Refused("Switch to a character to roll from a sheet. Plain dice, such as /roll 2d6, need none.")
    traits = rollable(campaign, character)
    request = commands.request_of(command.asked, traits, campaign.rules.roll_tags, boosts_of(campaign, character))
    return _roll(actor, scene, character, request, command.purpose, command.secret)


def _roll(actor: Member, scene: Scene, character: Character, request: RollRequest, purpose: str, secret: bool) -> Entry:
    _require_dice(actor)
    audience, aside = _audience(actor, secret), _aside(purpose)
    _require_sensible(actor, character, request)
    rolled = dice.roll_for(actor, character, request)
    return log.append(
        actor.campaign,
        scene,
        EntryKind.ROLL,
        f"{character.name} rolls{_described(actor, request)}{aside}: {rolled.summary}.",
        author=actor,
        character=character,
        detail=dice.detail_of(rolled),
        audience=audience,
        may_reroll=actor.campaign.rules.reroll_cost is not None,
        only_log=not request.boosts,
    )


def _throw(
    actor: Member, scene: Scene, character: Character | None, count: int, sides: int, command: commands.Command
) -> Entry:
    if not (1 <= count <= MOST_PLAIN_DICE and 2 <= sides <= MOST_SIDES):
        raise Refused(f"Roll from 1 to {MOST_PLAIN_DICE} dice, of 2 to {MOST_SIDES:,} sides.")
    if character:
        health_of(actor.campaign, character).require_able()
    faces = throw([sides] * count)
    result = ", ".join(map(str, faces)) + (f" (total {sum(faces)})" if count > 1 else "")
    text = f"{character or actor} rolls {count}d{sides}{_aside(command.purpose)}: {result}."
    audience = _audience(actor, command.secret)
    return log.append(actor.campaign, scene, EntryKind.ROLL, text, author=actor, character=character, audience=audience)


def _require_roller(actor: Member, scene: Scene, character: Character) -> None:
    access.require_sight(actor, scene)
    access.require_playing(scene)
    require_control(actor, character)
    access.require_in_cast(scene, character)


def _require_dice(actor: Member) -> None:
    if not actor.campaign.rules.uses_dice:
        raise Refused("This game rolls nothing from the sheet.")


def _require_sensible(actor: Member, character: Character, request: RollRequest) -> None:
    if not set(request.traits) <= rollable(actor.campaign, character).keys():
        raise Refused(f"That is not a trait that {character.name} can roll.", field="traits")
    if len(request.traits) > MOST_TRAITS or not (request.traits or request.bonus):
        raise Refused(f"Choose from one to {MOST_TRAITS} traits.", field="traits")
    if abs(request.bonus) > LARGEST_BONUS:
        raise Refused(f"A modifier is from -{LARGEST_BONUS} to +{LARGEST_BONUS}.", field="bonus")
    if request.difficulty is not None and not 1 <= request.difficulty <= HIGHEST_DIFFICULTY:
        raise Refused(f"A difficulty is from 1 to {HIGHEST_DIFFICULTY}.", field="difficulty")
    if not request.tags <= actor.campaign.rules.roll_tags.keys():
        raise Refused("A roll in this game cannot depend on that.", field="tags")


def _audience(actor: Member, secret: bool) -> Audience:
    if not secret:
        return Audience.EVERYONE
    require_runs_scenes(actor, "roll in secret")
    return Audience.CHOSEN


def _described(actor: Member, request: RollRequest) -> str:
    """Leaves out boosts, and any trait that only some species have."""
    common = rollable(actor.campaign)
    names = " + ".join(common[key].name if key in common else "a trait" for key in request.traits)
    words = [
        names,
        f"{request.bonus:+}" if request.bonus else "",
        f"against difficulty {request.difficulty}" if request.difficulty else "",
    ]
    return "".join(f" {word}" for word in words if word)


def _aside(purpose: str) -> str:
    purpose = checked(purpose, LONGEST_NOTE, "purpose")
    # Quoted, so that nobody's own words can pass for the site's result.
    return f" for “{purpose.replace('”', '’')}”" if purpose else ""
