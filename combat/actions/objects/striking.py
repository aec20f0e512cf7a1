from dataclasses import replace
from typing import Any

from accounts.models import Kind
from campaigns.locking import action
from campaigns.models import Member, Weapon
from characters.access import require_control
from characters.actions import ledger
from characters.models import Character
from characters.queries.health import health_of
from combat.actions.objects.keeping import tell_owner
from combat.models import Permission, SceneObject
from combat.queries.attacks import weapons_for
from rules.explanation import Refused
from rules.objects import Owner
from scenes.access import require_in_cast, require_playing, require_sight
from scenes.actions import dice, log
from scenes.actions.rolls import require_typable
from scenes.models import Entry, EntryKind


@action
def strike_object(
    actor: Member, *, thing: SceneObject, attacker: Character, weapon: Weapon, successes: int | None = None
) -> Entry:
    """With no `successes`, the site rolls. The entry's detail is the attacker's secret."""
    campaign, rules = actor.campaign, actor.campaign.rules
    require_control(actor, attacker)
    require_sight(actor, thing.scene)
    require_playing(thing.scene)
    require_in_cast(thing.scene, attacker)
    health_of(campaign, attacker).require_able()
    if weapon not in weapons_for(actor, attacker):
        raise Refused(f"{attacker} does not have that weapon.", field="weapon")
    if successes is not None:
        require_typable(successes)

    before = replace(thing.for_rules, owner=_owner(thing))
    detail: dict[str, Any] = {"steps": []}
    how = "" if successes is None else ", by a roll typed in from elsewhere"
    if successes is None:
        difficulty = rules.objects.faced(before, attacker.species).difficulty
        roll = dice.roll_for(actor, attacker, replace(rules.attack_request(weapon.for_rules), difficulty=difficulty))
        successes, detail = roll.score, dice.detail_of(roll)
    struck = rules.objects.strike(before, weapon.profile, successes, attacker.species)
    detail["summary"] = f"{weapon}: {struck.summary.lower()}"
    detail["steps"] += [[step.text, step.rule] for step in struck.steps]
    if struck.touch:
        # Straight to the ledger: a line of its own in the log would show that this metal is their bane.
        touched = ledger.record(campaign, attacker, struck.touch, by=actor, cause=f"Struck “{thing}”")
        detail["steps"] += touched.steps
        detail["prompts"] = log.detail_of(campaign, touched)["prompts"]

    result = "It takes no damage"
    if struck.thing.damage != before.damage:
        thing.damage = str(struck.thing.damage)
        thing.save(update_fields=["damage"])
        result = f"It is {thing.condition}"
        tell_owner(actor, thing, Kind.ATTACKED, f"Your “{thing}” has been struck, and is {thing.condition}.")
    # Not the successes: beside the result, they would show what health this attacker faces.
    text = f"{attacker} strikes “{thing}”{how}. {result}."
    return log.append(campaign, thing.scene, EntryKind.EVENT, text, author=actor, character=attacker, detail=detail)


def _owner(thing: SceneObject) -> Owner:
    if thing.owner_id is None:
        return "none"
    if thing.permission == Permission.GIVEN:
        return "permits"
    return "present" if thing.scene.parts.filter(character=thing.owner_id, left=False).exists() else "absent"
