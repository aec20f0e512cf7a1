"""Who may see a fight and its attacks, and who may act in them."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.models import Member
from characters.access import controls
from characters.models import Character
from combat.models import Attack, Fight, Fighter
from pages.prepared import found, prepared
from rules.explanation import Refused
from scenes.access import may_see_scene, require_playing, require_sight
from scenes.models import Scene
from scenes.queries.cast import cast_of


def may_know_of(member: Member, character: Character) -> bool:
    return member.runs_scenes or not character.hidden


def visible_cast(member: Member, scene: Scene) -> QuerySet[Character]:
    """Those in the scene now, and alive."""
    return cast_of(member, scene).filter(died_at=None)


def find_fight(member: Member, fight_id: int) -> Fight:
    fight = get_object_or_404(member.campaign.fights.select_related("scene"), pk=fight_id)
    if not may_see_scene(member, fight.scene):
        raise Http404
    return fight


def find_fighter(member: Member, fight: Fight, character_id: int) -> Fighter:
    fighter = get_object_or_404(fight.fighters.select_related("character"), character=character_id)
    if not may_know_of(member, fighter.character):
        raise Http404
    return fighter


def find_attack(member: Member, attack_id: int) -> Attack:
    attack = found(_attack(member, attack_id))
    if not (may_see_scene(member, attack.scene) and may_see_attack(member, attack)):
        raise Http404
    return attack


@prepared
def _attack(member: Member, attack_id: int) -> QuerySet[Attack]:
    return member.campaign.attacks.filter(pk=attack_id).select_related("scene", "fight", "attacker", "target")


def may_see_attack(member: Member, attack: Attack) -> bool:
    """In a scene that they can see. Of an attack from hiding, only its target's player learns."""
    if attack.target.player_id == member.pk:
        return True
    return all(may_know_of(member, each) for each in (attack.attacker, attack.target) if each)


def may_withdraw(member: Member, attack: Attack) -> bool:
    """An attacker cannot slip out of a contest once the other side has rolled."""
    if member.is_storyteller:
        return True
    if attack.attacker is None:
        return member.runs_scenes
    return controls(member, attack.attacker) and (attack.defence is None or attack.returned)


def require_scene(actor: Member, scene: Scene, *, playing: bool = True) -> None:
    require_sight(actor, scene)
    if playing:
        require_playing(scene)


def require_present(actor: Member, scene: Scene, characters: Iterable[Character], *, field: str = "") -> None:
    """The refusal names nobody, so that it is the same for a hidden NPC as for one who is not there."""
    wanted = {each.pk for each in characters}
    if not wanted <= set(_present(actor, scene)):
        raise Refused("They are not in this scene, or no longer alive.", field=field)


@prepared
def _present(member: Member, scene: Scene) -> QuerySet[Character, int]:
    return visible_cast(member, scene).values_list("pk", flat=True)


def require_part_in(actor: Member, fighters: Iterable[Fighter], to: str) -> None:
    if not actor.runs_scenes and not any(each.is_fighting and controls(actor, each.character) for each in fighters):
        raise Refused(f"Only someone in the fight, or running the scene, can {to}.")


def require_answerer(actor: Member, attack: Attack) -> None:
    if not controls(actor, attack.target):
        require_resolver(actor, attack)


def require_resolver(actor: Member, attack: Attack) -> None:
    if not actor.is_storyteller:
        raise Refused(f"Only {attack.target.public_name}'s player or a storyteller can answer this.", rule="consent")
    is_own = attack.attacker and attack.attacker.player_id == actor.pk and not attack.target.is_npc
    if is_own and actor.campaign.members.storytellers().exclude(pk=actor.pk).exists():
        raise Refused("It is your own character's attack, so another storyteller must resolve it.", rule="consent")
