"""Asking for, approving and refusing a death. `_kill` is the only code that makes a character dead."""

from campaigns.access import require_storyteller
from campaigns.actions import discord, notify
from campaigns.locking import action
from campaigns.models import Member
from characters.access import PUBLIC_STAGES
from characters.models import Character
from characters.queries.health import health_of
from combat.access import defeats as access
from combat.actions.defeats import course
from combat.models import Death, Defeat, Ending, Turn
from combat.queries import defeats
from combat.queries.deaths import case_for
from rules.death import judge
from rules.explanation import Refused, require_reason
from scenes.access import require_in_cast, require_open, require_playing
from scenes.actions.seats import take_seat
from scenes.models import Scene


@action
def accept_death(actor: Member, *, character: Character) -> Defeat:
    """The player asks for their character's death, or accepts one that is threatened."""
    if access.owner_id(character) != actor.pk:
        raise Refused(f"Only {character}'s own player can accept their death.", rule="death")
    defeat = course.current(actor.campaign, character)
    if defeat is None:
        _require_played(character)
        cause = "The player asked for this death."
        return course.begin(actor.campaign, character, scene=None, victor=None, cause=cause, death_accepted_by=actor)
    _require_unbarred(defeat)
    if defeat.death_accepted_by:
        raise Refused("You have already accepted this death.")
    defeat.death_accepted_by = actor
    course.say(defeat, f"{actor} accepts the death of {character}.", actor)
    course.move_on(defeat, actor, keep_down=True)
    return defeat


@action
def take_back_acceptance(actor: Member, *, defeat: Defeat) -> None:
    course.require_open(defeat)
    if defeat.death_accepted_by != actor:
        raise Refused("You have not accepted this death.")
    defeat.death_accepted_by = None
    course.say(defeat, f"{actor} no longer accepts the death of {defeat.loser}.", actor)
    _carry_on_without_death(actor, defeat)


@action
def declare_extreme_circumstance(actor: Member, *, character: Character, scene: Scene | None, reason: str) -> Defeat:
    require_storyteller(actor, "declare an extreme circumstance")
    require_reason(reason)
    defeat = course.current(actor.campaign, character)
    if defeat is None:
        _require_played(character)
        if scene:
            require_open(scene)
            require_in_cast(scene, character)
        defeat = course.begin(
            actor.campaign, character, scene=scene, victor=None, cause=reason, extreme_circumstance=reason
        )
    _require_unbarred(defeat)
    defeat.extreme_circumstance = reason
    course.rule(defeat, actor, "defeat", f"declares that {character} faces death", reason)
    course.move_on(defeat, actor, keep_down=True)
    return defeat


@action
def attend(actor: Member, *, defeat: Defeat) -> None:
    """Take a seat in the defeat's scene, opening a private one if it happened outside any."""
    require_storyteller(actor, "attend a death")
    course.require_open(defeat)
    if defeat.scene is None:
        defeat.scene = actor.campaign.scenes.create(opened_by=actor, title="A reckoning", private=True)
        defeat.scene.parts.create(character=defeat.loser)
        course.say(defeat, f"{defeat.loser} faces death. {defeat.cause}")
        notify.nudge(course.sides(defeat))
    take_seat(actor, scene=defeat.scene)
    defeat.called = False
    course.move_on(defeat, actor)


@action
def approve_death(actor: Member, *, defeat: Defeat) -> Death:
    require_storyteller(actor, "approve a death")
    course.require_open(defeat)
    return _kill(actor, defeat)


@action
def kill_npc(actor: Member, *, defeat: Defeat, reason: str) -> Death:
    """One step for the ST, through the same checks as any other death."""
    require_storyteller(actor, "approve a death")
    course.require_open(defeat)
    if access.owner_id(defeat.loser):
        raise Refused(f"{defeat.loser} is protected by the death policy.", rule="death")
    attend(actor, defeat=defeat)
    if reason.strip():
        defeat.extreme_circumstance = reason
    course.move_on(defeat, actor, keep_down=True)
    return _kill(actor, defeat)


@action
def refuse_death(actor: Member, *, defeat: Defeat, reason: str) -> None:
    access.require_ruler(actor, defeat, "refuse a death")
    course.require_open(defeat)
    if not defeats.may_end_in_death(defeat):
        raise Refused("No death is waiting for a ruling.")
    require_reason(reason)
    defeat.death_barred, defeat.called = True, False
    course.rule(defeat, actor, "defeat", f"refuses the death of {defeat.loser}", reason)
    _carry_on_without_death(actor, defeat)


def _kill(actor: Member, defeat: Defeat) -> Death:
    loser, health = defeat.loser, health_of(actor.campaign, defeat.loser)
    case = case_for(actor, defeat, defeats.offers_of(defeat), health)
    for check in judge(case):
        if not check.met:
            raise Refused(check.text, rule="death")
    assert defeat.scene  # or no ST could be present
    require_playing(defeat.scene)
    death = Death.objects.create(
        campaign=actor.campaign,
        defeat=defeat,
        character=loser,
        grounds=case.cause.grounds,
        approver=actor,
        approver_had_stake=case.approver.has_stake,
    )
    present = defeat.scene.parts.filter(left=False, character__hidden=False, character__died_at=None)
    death.witnesses.set(present.exclude(character=loser).values_list("character", flat=True))
    with_stake = ", no storyteller being without a stake in it" * case.approver.has_stake
    course.rule(defeat, actor, "death", f"approves the death of {loser}{with_stake}")
    loser.died_at = death.at
    loser.save(update_fields=["died_at"])
    course.end(defeat, Ending.DEATH)
    if not loser.is_npc:
        discord.announce(actor.campaign, f"{loser} has died.", f"{actor.campaign.get_absolute_url()}memorial/")
    return death


def _require_played(character: Character) -> None:
    if character.stage not in PUBLIC_STAGES:
        raise Refused(f"{character} has never been in play.")


def _require_unbarred(defeat: Defeat) -> None:
    if defeat.death_barred:
        raise Refused("Death is barred from this defeat.", rule="death")


def _carry_on_without_death(actor: Member, defeat: Defeat) -> None:
    """A defeat that was only ever about a death has nothing left to settle."""
    course.move_on(defeat, actor)
    beaten = defeats.allows_injury(defeat) and (defeat.blow_id or defeat.surrendered)
    if not (defeat.ending or beaten or defeat.victor or defeat.turn != Turn.VICTOR):
        course.say(defeat, f"{defeat.loser} is spared.")
        course.end(defeat, Ending.SPARED)
