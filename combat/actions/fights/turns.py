"""The order of play. It guides and never binds: anyone may act out of turn, or move the fight on."""

from campaigns.locking import action
from campaigns.models import Member
from characters.access import controls
from combat.access.fights import require_part_in
from combat.actions.fights import course
from combat.models import Fighter
from combat.queries.fights import whose_turn
from rules.explanation import Refused

HIGHEST_INITIATIVE = 99


@action
def end_turn(actor: Member, *, fighter: Fighter) -> None:
    fight = fighter.fight
    course.require_running(actor, fight)
    fighters = course.fighters_of(fight)
    require_part_in(actor, fighters, "move it on")
    round_now, now = whose_turn(fight, course.standing(fight, fighters))
    if now != fighter:
        raise Refused(f"It is not {fighter.character.public_name}'s turn.")
    course.use_turn(fight, fighter, round_now)
    text = f"{fighter}'s turn ends." if controls(actor, fighter.character) else f"{actor} skips {fighter}'s turn."
    course.say(fight, text, actor)
    course.move_on(actor, fight)


@action
def set_initiative(actor: Member, *, fighter: Fighter, initiative: int) -> None:
    fight = fighter.fight
    course.require_running(actor, fight)
    if not (actor.runs_scenes or controls(actor, fighter.character)):
        raise Refused(f"{fighter.character.public_name} is not yours to play.")
    if not 0 <= initiative <= HIGHEST_INITIATIVE:
        raise Refused(f"Enter a number from 0 to {HIGHEST_INITIATIVE}.", field="initiative")
    fighter.initiative = initiative
    fighter.save(update_fields=["initiative"])
    course.say(fight, f"{actor} types in an initiative of {initiative} for {fighter}.", actor, fighter.character)
    course.move_on(actor, fight)
