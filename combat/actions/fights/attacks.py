"""The attacker's side: making an attack, re-rolling it and withdrawing it."""

from collections.abc import Collection

from accounts.models import Kind
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member, Weapon
from characters.access import controls, require_control
from characters.models import Character
from characters.queries.health import health_of
from combat.access.fights import may_withdraw, require_present, require_scene
from combat.actions.fights import course, landing, strokes
from combat.actions.fights.strokes import Dice, Stroke
from combat.models import Attack, Fight, Fighter, Result
from combat.queries.attacks import awaiting_answer, weapon_of
from combat.queries.fights import places_in, whose_turn
from combat.queries.stakes import stakes_for, stakes_in
from rules.explanation import Refused
from scenes.actions import log
from scenes.actions.dice import reroll_for, roll_of
from scenes.actions.writing import pace
from scenes.models import Scene
from scenes.queries.presence import voices


@action
def make_attack(
    actor: Member,
    *,
    scene: Scene,
    attacker: Character,
    target: Character,
    weapon: Weapon,
    shown_as: str = "",
    dice: Dice = strokes.PLAIN_ROLL,
) -> Attack:
    """Others learn of the weapon only what `shown_as` says."""
    campaign, rules = actor.campaign, actor.campaign.rules
    require_scene(actor, scene)
    pace(actor)
    require_control(actor, attacker)
    means = strokes.take_up(actor, attacker, weapon, shown_as)
    if target == attacker:
        raise Refused("To hurt your own character, mark the wound on the sheet.", field="target")
    require_present(actor, scene, [attacker, target], field="target")
    fight = course.running(actor, scene)
    waiting = {(each.attacker_id, each.target_id) for each in awaiting_answer(scene) if not each.returned}
    if (attacker.pk, target.pk) in waiting:
        raise Refused(f"{attacker}'s last attack on {target} has not been answered yet.", field="target")
    fighter = _fighter(actor, fight, attacker, target) if fight else None
    stakes = stakes_for(scene, attacker, [fighter] if fighter else [])
    if not stakes and not target.defeated:
        advice = "Agree to the scene's standing stakes, or start a fight" if scene.standing_stakes else "Start a fight"
        raise Refused(f"Stakes come first. {advice}.", rule="stakes")

    request = rules.attack_request(weapon_of(means))
    stroke = strokes.make(actor, attacker, request, dice) if rules.uses_dice else _called(dice)
    attack = Attack(
        campaign=campaign,
        scene=scene,
        fight=fight if fighter else None,
        by=actor,
        attacker=attacker,
        target=target,
        means=means,
        stakes=stakes,
        score=stroke.score,
        summary=stroke.summary,
        roll=stroke.roll,
    )
    landing.require_allowed(actor, attack, field="typed")
    attack.save()
    fighters = [fighter if each == fighter else each for each in course.fighters_of(fight)] if fight and fighter else []
    when = ", out of turn" if fight and fighter and not _takes_turn(fight, fighter, fighters) else ""
    deed = f"{attacker} attacks {target}{strokes.wielding(means)}{when}"
    strokes.write(actor, scene, attacker, deed, stroke, means, unseen=target.hidden)
    landing.ask_for_answer(actor, attack)
    if fight and fighter:
        course.move_on(actor, fight, told=target, fighters=fighters)
    return attack


@action
def reroll_attack(actor: Member, *, attack: Attack, positions: Collection[int]) -> None:
    landing.require_open(actor, attack)
    if attack.attacker is None or not controls(actor, attack.attacker):
        raise Refused("Only the attacker can re-roll an attack.")
    if attack.roll is None or attack.defence is not None:
        raise Refused("Only an attack that was rolled here, and has not been answered, can be re-rolled.")
    stroke = Stroke.rolled(reroll_for(actor, attack.attacker, roll_of(attack.roll), positions))
    attack.score, attack.summary, attack.roll = stroke.score, stroke.summary, stroke.roll
    attack.save(update_fields=["score", "summary", "roll"])
    deed = f"{attack.attacker} re-rolls the attack on {attack.target}"
    strokes.write(actor, attack.scene, attack.attacker, deed, stroke, unseen=attack.target.hidden)
    if attack.fight:
        course.keep_alive(attack.fight)


@action
def withdraw_attack(actor: Member, *, attack: Attack) -> None:
    landing.require_open(actor, attack)
    if not may_withdraw(actor, attack):
        raise Refused("Only the attacker can withdraw an attack, and only until it is answered.")
    landing.close(actor, attack, Result.WITHDRAWN)
    text = f"withdraws {attack}"
    if attack.by_id == actor.pk or not actor.is_storyteller:
        log.say(actor, attack.scene, f"{actor} {text}.", attack.target)
    else:
        course.rule(actor, attack.scene, text, about=attack.target)
        if not attack.target.hidden:
            notify.tell([attack.by], Kind.RULING, f"{actor} {text}.", attack.scene.get_absolute_url())
    notify.nudge(voices(attack.scene, attack.target))
    if attack.fight:
        course.keep_alive(attack.fight)


def _fighter(actor: Member, fight: Fight, attacker: Character, target: Character) -> Fighter | None:
    """The attacker's place in the fight, with the target drawn in; none for a scuffle on the side."""
    places = {each.character_id: each for each in places_in(fight)}
    fighter, opponent = places.get(attacker.pk), places.get(target.pk)
    if fighter:
        fighter.character = attacker
    if attacker.is_npc and not (fighter and fighter.is_fighting):
        fighter = course.draw_in(actor, fight, attacker)
    if not (fighter and stakes_in(fight, fighter)):
        if (opponent and opponent.is_fighting) or not (fight.scene.standing_stakes or target.defeated):
            raise Refused(f"Stakes come first. {attacker} must join the fight to attack.", rule="stakes")
        return None
    already = opponent and (opponent.is_fighting or opponent.asked)
    if not already and not target.defeated and health_of(actor.campaign, target).rough != "down":
        course.draw_in(actor, fight, target)
    return fighter


def _takes_turn(fight: Fight, fighter: Fighter, fighters: list[Fighter]) -> bool:
    """Uses up their turn in this round, and says whether it had come."""
    round_now, now = whose_turn(fight, course.standing(fight, fighters))
    course.seal(fighter)
    course.use_turn(fight, fighter, round_now)
    if any(each.would_end for each in fighters):
        fight.fighters.update(would_end=False)
        for each in fighters:
            each.would_end = False
    return now in (None, fighter) or fighter.character.hidden


def _called(dice: Dice) -> Stroke:
    """With no dice in the game, a blow is called, and its score is its levels."""
    levels = 1 if dice.typed is None else dice.typed
    strokes.require_score(levels, "typed", lowest=1)
    return Stroke(levels, f"{levels} levels" if levels > 1 else "")
