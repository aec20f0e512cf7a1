"""The defender's side. An ST who answers for somebody spends nothing of theirs, and agrees to nothing for them."""

from collections.abc import Collection, Mapping
from typing import Any

from accounts.models import Kind
from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member, Weapon
from characters.access import controls, require_control
from characters.queries.health import health_of
from combat.access.fights import require_answerer, require_present, require_resolver
from combat.actions.fights import course, landing, strokes
from combat.actions.fights.strokes import Dice, Stroke
from combat.models import Attack, Fighter
from combat.queries import attacks
from combat.queries.fights import places_in
from combat.queries.stakes import stakes_for
from pages.forms import LONGEST_REASON
from rules import fields
from rules.explanation import Refused, require_reason
from scenes.actions.dice import reroll_for, roll_of
from scenes.actions.writing import checked


@action
def let_land(actor: Member, *, attack: Attack, seen: str = "", accept_lasting: bool = False) -> Attack:
    """Take it undefended, or as the dice already lie. `seen` is the `gist` that the player was shown."""
    stakes, _ = _begin(actor, attack, seen, accept_lasting=accept_lasting)
    return _finish(actor, attack, stakes, accept_lasting=accept_lasting)


@action
def defend(
    actor: Member,
    *,
    attack: Attack,
    dice: Dice = strokes.PLAIN_ROLL,
    seen: str = "",
    accept_lasting: bool = False,
    look_first: bool = False,
) -> Attack:
    """With `look_first`, a roll that loses waits for a re-roll, or for `let_land`."""
    rules, target = actor.campaign.rules, attack.target
    stakes, fighter = _begin(actor, attack, seen, accept_lasting=accept_lasting)
    _require_uncontested(attack)
    if dice.boosts or look_first:
        require_control(actor, target)
    if not rules.uses_dice:
        health_of(actor.campaign, target).require_able()
        stroke = Stroke(attack.score, "")
    elif dice.typed is None and not attacks.meets_site_dice(rules, attack):
        raise Refused("This attack was rolled elsewhere, so type in your defence from there too.", field="typed")
    else:
        request = rules.defence_request(attacks.weapon_of(attack.means))
        stroke = strokes.make(actor, target, request, dice, total=attacks.is_a_total(rules, attack))
    attack.defence, attack.defence_roll = stroke.score, stroke.roll
    strokes.write(actor, attack.scene, target, f"{target} defends", stroke)
    if controls(actor, target):
        course.seal(fighter)
    return _finish(actor, attack, stakes, accept_lasting=accept_lasting, look_first=look_first)


@action
def strike_back(
    actor: Member,
    *,
    attack: Attack,
    weapon: Weapon,
    shown_as: str = "",
    dice: Dice = strokes.PLAIN_ROLL,
    seen: str = "",
    look_first: bool = False,
) -> Attack:
    """A two-sided contest: its loser takes the blow, and a tie hurts both."""
    rules, target = actor.campaign.rules, attack.target
    require_control(actor, target)
    stakes, fighter = _begin(actor, attack, seen)
    _require_uncontested(attack)
    if not rules.two_sided_contests or attack.attacker is None or attack.attacker.hidden:
        raise Refused("This attack cannot be met with another. Defend, and attack in your turn.")
    require_present(actor, attack.scene, [target, attack.attacker])
    if not stakes or (attack.fight and not (fighter and fighter.is_fighting)):
        raise Refused(f"Stakes come first. Agree to them before {target} strikes back.", rule="stakes")
    attack.riposte = means = strokes.take_up(actor, target, weapon, shown_as)
    stroke = strokes.make(actor, target, rules.attack_request(attacks.weapon_of(means)), dice)
    attack.defence, attack.defence_roll = stroke.score, stroke.roll
    strokes.write(actor, attack.scene, target, f"{target} strikes back{strokes.wielding(means)}", stroke, means)
    if attack.fight and fighter:
        course.seal(fighter)
        # It is their action in the round of the attack, which that attack may have been the last of.
        attackers = attack.fight.fighters.get(character=attack.attacker)
        fighter.acted_in = max(fighter.acted_in, attackers.acted_in)
        fighter.save(update_fields=["acted_in"])
    return _finish(actor, attack, stakes, look_first=look_first)


@action
def reroll_defence(actor: Member, *, attack: Attack, positions: Collection[int], seen: str = "") -> Attack:
    require_control(actor, attack.target)
    stakes, _ = _begin(actor, attack, seen)
    if attack.defence_roll is None:
        raise Refused("There is no roll of yours here to re-roll.")
    stroke = Stroke.rolled(reroll_for(actor, attack.target, roll_of(attack.defence_roll), positions))
    attack.defence, attack.defence_roll = stroke.score, stroke.roll
    strokes.write(actor, attack.scene, attack.target, f"{attack.target} re-rolls", stroke)
    return _finish(actor, attack, stakes)


@action
def override_blow(
    actor: Member, *, attack: Attack, changes: Mapping[str, Any], amount: int | None = None, reason: str
) -> Attack:
    """Land it with `changes` to what the weapon is, or for an exact `amount`. The reason is public."""
    require_storyteller(actor, "override a blow")
    require_resolver(actor, attack)
    rules = actor.campaign.rules
    stakes, _ = _begin(actor, attack, "")
    reason = checked(reason, LONGEST_REASON, "reason")
    require_reason(reason)
    if amount is not None:
        strokes.require_score(amount, "amount")
    inputs = {each.key: each for each in attacks.harm_inputs(rules)}
    for key, value in changes.items():
        if key not in inputs:
            raise Refused("A blow cannot be changed in that way.", field=key)
        fields.answer(inputs[key], value)
    attack.means = {**attack.means, "profile": {**attack.means["profile"], **changes}}
    course.rule(actor, attack.scene, f"overrides {attack}", reason, about=attack.target)
    _tell_player(actor, attack, f"{actor} overrides {attack}.")
    landing.settle(actor, attack, stakes, exactly=amount, reason=reason)
    return attack


def _begin(
    actor: Member, attack: Attack, seen: str, *, accept_lasting: bool = False
) -> tuple[int | None, Fighter | None]:
    """The target's own stakes, and their place in the scene's fight."""
    landing.require_open(actor, attack)
    require_answerer(actor, attack)
    if accept_lasting and not controls(actor, attack.target):
        raise Refused("Only their own player can accept lasting harm.", rule="stakes", field="accept_lasting")
    fight = attack.fight or course.running(actor, attack.scene)
    fighters = [each for each in places_in(fight) if each.character_id == attack.target_id] if fight else []
    stakes = stakes_for(attack.scene, attack.target, fighters)
    if seen and seen != attacks.gist(attack, stakes):
        raise Refused("The attack or the stakes have just changed. Look again before you answer.", rule="stakes")
    return stakes, next(iter(fighters), None)


def _finish(
    actor: Member, attack: Attack, stakes: int | None, *, accept_lasting: bool = False, look_first: bool = False
) -> Attack:
    if look_first and attack.hits and attack.defence_roll and actor.campaign.rules.reroll_cost:
        attack.save(update_fields=["defence", "defence_roll", "riposte"])
        if attack.fight:
            course.keep_alive(attack.fight)
        return attack
    if not controls(actor, attack.target):
        course.rule(actor, attack.scene, f"answers for {attack.target}")
        _tell_player(actor, attack, f"{actor} has answered {attack} for you.")
    landing.settle(actor, attack, stakes, accept_lasting=accept_lasting)
    return attack


def _tell_player(actor: Member, attack: Attack, text: str) -> None:
    notify.tell([attack.target.player], Kind.RULING, text, attack.scene.get_absolute_url(), but=actor)


def _require_uncontested(attack: Attack) -> None:
    if attack.attacker is None:
        raise Refused("A hazard is not contested. Take it, or ask whoever set it to withdraw it.")
    if attack.defence is not None:
        raise Refused("The dice for this contest have already been rolled.")
