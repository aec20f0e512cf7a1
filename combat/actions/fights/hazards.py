from collections.abc import Sequence

from accounts.models import Kind
from campaigns.access import require_runs_scenes, require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member, Weapon
from characters.access import controls
from characters.models import Character
from combat.access.fights import require_present, require_scene
from combat.actions.fights import course, landing, strokes
from combat.models import Attack
from combat.queries import attacks
from combat.queries.stakes import stakes_for
from rules.explanation import Refused
from scenes.actions import log
from scenes.actions.writing import checked, pace
from scenes.models import Scene


@action
def apply_hazard(
    actor: Member,
    *,
    scene: Scene,
    hazard: Weapon,
    targets: Sequence[Character],
    amount: int,
    shown_as: str = "",
    at_once: bool = False,
) -> list[Attack]:
    """It reaches NPCs straight away. Players answer for their own characters, unless an ST resolves it `at_once`."""
    campaign = actor.campaign
    require_runs_scenes(actor, "apply a hazard")
    if at_once:
        require_storyteller(actor, "hurt a player's character without their answer")
    require_scene(actor, scene)
    pace(actor)
    if hazard not in attacks.hazards_for(actor):
        raise Refused("That is not a hazard that you can apply.", field="hazard")
    strokes.require_score(amount, "amount", lowest=1)
    if not targets:
        raise Refused("Choose whom it reaches.", field="targets")
    require_present(actor, scene, targets, field="targets")
    shown_as = checked(shown_as, strokes.LONGEST_DESCRIPTION, "shown_as")

    means = attacks.means_of(actor, hazard, shown_as or hazard.name.partition(" (")[0])
    fight = course.running(actor, scene)
    fighting = [each for each in course.fighters_of(fight) if each.is_fighting] if fight else []
    made = []
    for target in dict.fromkeys(targets):
        in_fight = any(each.character_id == target.pk for each in fighting)
        attack = Attack(campaign=campaign, scene=scene, by=actor, target=target, means=means, score=amount)
        attack.fight = fight if fight and in_fight and not fight.ending else None
        landing.require_allowed(actor, attack, field="amount")
        if at_once or target.is_npc:
            landing.settle(actor, attack, stakes_for(scene, target, fighting))
        else:
            attack.save()
            log.say(actor, scene, f"{attack.source} threatens {target}.", target)
            landing.ask_for_answer(actor, attack)
        made.append(attack)
    if at_once and (ruled := [each for each in targets if not controls(actor, each)]):
        text = f"applies {means['shown_as']} to {', '.join(map(str, ruled))} without waiting for an answer"
        course.rule(actor, scene, text)
        notify.tell([each.player for each in ruled], Kind.RULING, f"{actor} {text}.", scene.get_absolute_url())
    if fight and not fight.ending:
        course.keep_alive(fight)
    return made
