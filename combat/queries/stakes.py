"""The stakes that bind a character now: a fight's, or else the scene's standing stakes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models import Character
from combat.models import Fight, Fighter, Footing
from combat.queries.fights import in_running_fights
from rules import death
from scenes.models import Scene, Stakes


@dataclass(frozen=True, slots=True)
class Terms:
    """The stakes that bind one character. With no `agreed_by`, they bind an NPC, or an ST imposed them."""

    stakes: int | None = None
    agreed_by: Member | None = None


def terms_for(scene: Scene | None, character: Character, against: Character | None = None) -> Terms:
    """`against` an opponent, they are no higher than that opponent's own."""
    if scene is None:
        return Terms()
    stakes, agreed = _stakes_of(scene, [character, against] if against else [character])
    terms = Terms(stakes[character.pk], character.player if character.pk in agreed else None)
    return replace(terms, stakes=lesser(terms.stakes, stakes[against.pk])) if against else terms


def stakes_for(scene: Scene, character: Character, fighters: Iterable[Fighter]) -> int | None:
    """The same as `terms_for`, for a caller that has the running fight's fighters to hand."""
    return _stakes_of(scene, [character], fighters)[0][character.pk]


def lesser(own: int | None, opponents: int | None) -> int | None:
    """Someone who has risked nothing can do no lasting harm."""
    return own and min(own, opponents or Stakes.HARMLESS)


def in_words(stakes: int) -> str:
    return f"{Stakes(stakes).label.lower().replace(' ', '-')} stakes"


def can_be_imposed_on(campaign: Campaign, character: Character) -> bool:
    player = character.player
    return player is None or death.binding_policy(campaign.death_policy, player.accepted_policy) == death.STORYTELLER


def stakes_in(fight: Fight, fighter: Fighter) -> int | None:
    if not fighter.is_fighting:
        return None
    if fighter.character.is_npc or (fight.imposed and can_be_imposed_on(fight.campaign, fighter.character)):
        return fight.stakes
    return fighter.agreement


def _stakes_of(
    scene: Scene, characters: Sequence[Character], fighters: Iterable[Fighter] | None = None
) -> tuple[dict[int, int | None], set[int]]:
    """Each one's stakes by id, and the ids of those whose own player agreed to them."""
    wanted = {character.pk: character for character in characters}
    if fighters is None:
        running = in_running_fights([scene.campaign_id], timezone.now())
        found = running.filter(fight__scene=scene, character__in=wanted, footing=Footing.FIGHTING)
        fighters = found.select_related("fight")
    stakes: dict[int, int | None] = dict.fromkeys(wanted)
    agreed = set()
    for fighter in fighters:
        if (pk := fighter.character_id) in wanted:
            fighter.character = wanted[pk]
            stakes[pk] = stakes_in(fighter.fight, fighter)
            if stakes[pk] and stakes[pk] == fighter.agreement:
                agreed.add(pk)
    if scene.standing_stakes and (unbound := [pk for pk in wanted if stakes[pk] is None]):
        parts = scene.parts.filter(character__in=unbound, left=False)
        for pk, on_entering in parts.values_list("character", "agreed_stakes"):
            if wanted[pk].is_npc:
                stakes[pk] = scene.standing_stakes
            elif on_entering:
                stakes[pk] = min(on_entering, scene.standing_stakes)
                agreed.add(pk)
    return stakes, agreed
