"""The ways out of a fight."""

from accounts.models import Kind
from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters.access import controls, require_control
from characters.models import Character
from combat.access.fights import require_present, require_scene
from combat.actions.defeats import course as defeats
from combat.actions.fights import course
from combat.models import Defeat, Fight, FightEnding, Fighter, Footing, Result
from combat.queries.attacks import unanswered
from rules.explanation import Refused
from scenes.actions import log
from scenes.models import Scene
from scenes.queries.presence import voices


@action
def agree_to_end(actor: Member, *, fight: Fight) -> None:
    """It ends once everyone still on their feet agrees. Any attack clears the slate."""
    course.require_running(actor, fight)
    fighters = course.fighters_of(fight)
    own = [each for each in fighters if each.is_fighting and controls(actor, each.character)]
    if not own:
        raise Refused("Only someone in the fight can agree to end it.", rule="stakes")
    if all(each.would_end for each in own):
        raise Refused("You have already offered to end it.")
    for fighter in own:
        _require_answered(fight.scene, fighter.character)
    fight.fighters.filter(pk__in=[each.pk for each in own]).update(would_end=True)
    text = f"{actor} would end the fight."
    course.say(fight, text, actor)
    if not any(each.would_end for each in fighters):
        others = [each.character for each in course.standing(fight, fighters) if each not in own]
        npcs = [each for each in others if each.is_npc]
        asked = [*(each.player for each in others), *(voices(fight.scene, npcs[0]) if npcs else ())]
        notify.tell(asked, Kind.TURN, text, fight.scene.get_absolute_url(), but=actor)
    course.move_on(actor, fight)


@action
def end_fight(actor: Member, *, fight: Fight) -> None:
    require_storyteller(actor, "end a fight for everyone")
    course.require_running(actor, fight, playing=False)
    course.rule(actor, fight.scene, "ends the fight")
    course.end(fight, FightEnding.RULED)


@action
def leave_fight(actor: Member, *, fighter: Fighter) -> None:
    """An ST can take out anyone; what was aimed at that character is then dropped."""
    fight, character = fighter.fight, fighter.character
    course.require_running(actor, fight)
    if fighter.footing == Footing.OUT:
        raise Refused(f"{character.public_name} is already out of the fight.")
    if controls(actor, character):
        _require_answered(fight.scene, character)
        if not actor.is_storyteller:
            defeats.require_settled(actor.campaign, character)
        course.say(fight, f"{character} leaves the fight.", actor, character)
    else:
        require_storyteller(actor, "take somebody else out of a fight")
        fight.attacks.filter(result="", target=character).update(result=Result.WITHDRAWN)
        course.rule(actor, fight.scene, f"takes {character} out of the fight", about=character)
        text = f"{actor} takes {character} out of the fight."
        notify.tell([character.player], Kind.RULING, text, fight.scene.get_absolute_url())
    _bow_out(actor, fight, fighter)


@action
def surrender(actor: Member, *, scene: Scene, character: Character, victor: Character | None = None) -> Defeat:
    """In a fight or outside one. It opens a defeat under the stakes that bind them now."""
    require_scene(actor, scene)
    require_control(actor, character)
    if victor == character:
        raise Refused("Choose somebody else to surrender to.", field="victor")
    require_present(actor, scene, [character, victor] if victor else [character], field="victor")
    fight = course.running(actor, scene)
    _require_answered(scene, character)
    text = f"{character} surrenders{f' to {victor.public_name}' if victor else ''}."
    log.say(actor, scene, text, character)
    defeat = defeats.begin(actor.campaign, character, scene=scene, victor=victor, cause=text, surrendered=True)
    if fight and (fighter := fight.fighters.filter(character=character).exclude(footing=Footing.OUT).first()):
        fighter.character = character
        _bow_out(actor, fight, fighter)
    return defeat


def _bow_out(actor: Member, fight: Fight, fighter: Fighter) -> None:
    fight.attacks.filter(result="", attacker=fighter.character, defence=None).update(result=Result.WITHDRAWN)
    course.step_out(fight, fighter)
    course.move_on(actor, fight)


def _require_answered(scene: Scene, character: Character) -> None:
    if unanswered().filter(scene=scene, target=character).exists():
        raise Refused(f"Answer the attack on {character} first.", rule="consent")
