"""What a victor can do, besides offering a compromise."""

from accounts.models import Kind
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters.access import require_control
from characters.models import Character
from characters.queries.health import health_of
from combat.access.defeats import may_answer_claim, require_victor, speaks_for_victor
from combat.actions.defeats import course
from combat.models import Defeat, Ending
from combat.queries.deaths import against_coup_de_grace
from combat.queries.stakes import lesser, terms_for
from rules.explanation import Refused
from scenes.access import require_in_cast, require_playing
from scenes.models import Scene
from scenes.queries.presence import present_seats, voices


@action
def spare(actor: Member, *, defeat: Defeat) -> None:
    require_victor(actor, defeat, "spare the loser", or_storyteller=True)
    course.require_open(defeat)
    if defeat.victor and speaks_for_victor(actor, defeat):
        text = f"{defeat.victor.public_name} spares {defeat.loser}."
        course.say(defeat, text, actor)
        notify.tell([defeat.loser.player], Kind.RULING, text, defeat.get_absolute_url(), but=actor)
    else:
        course.rule(defeat, actor, "defeat", f"spares {defeat.loser}")
    course.end(defeat, Ending.SPARED)


@action
def claim_victory(actor: Member, *, defeat: Defeat, claimant: Character) -> None:
    require_control(actor, claimant)
    course.require_open(defeat)
    if defeat.victor:
        raise Refused("This defeat already has a victor.", rule="defeat")
    if claimant == defeat.loser or claimant.died_at:
        raise Refused(f"{claimant} cannot be the victor.", rule="defeat")
    require_in_cast(_scene(defeat), claimant)
    if defeat.claimant:
        raise Refused(f"{defeat.claimant.public_name}'s claim must be answered first.", rule="defeat")
    defeat.claimant = claimant
    defeat.save(update_fields=["claimant"])
    text = f"{claimant.public_name} claims to have beaten {defeat.loser}."
    course.say(defeat, text, actor)
    notify.tell(voices(defeat.scene, defeat.loser), Kind.TURN, text, defeat.get_absolute_url(), but=actor)


@action
def answer_claim(actor: Member, *, defeat: Defeat, confirmed: bool) -> None:
    if not may_answer_claim(actor, defeat):
        raise Refused("Only the loser, or a storyteller who is not the claimant, can answer a claim.", rule="defeat")
    course.require_open(defeat)
    claimant, defeat.claimant = defeat.claimant, None
    if claimant is None:
        raise Refused("That claim has already been answered.")
    defeat.victor = claimant if confirmed else None
    if confirmed:
        defeat.stakes = lesser(defeat.stakes, terms_for(defeat.scene, claimant).stakes)
    course.say(defeat, f"{actor} {'confirms' if confirmed else 'denies'} {claimant.public_name}'s victory.", actor)
    course.move_on(defeat, actor, afresh=confirmed)


@action
def call_storyteller(actor: Member, *, defeat: Defeat) -> None:
    require_victor(actor, defeat, "call a storyteller for a coup de grâce")
    course.require_open(defeat)
    _require_killable(defeat)
    if present_seats(actor.campaign, _scene(defeat)):
        raise Refused("A storyteller is already present.")
    if defeat.called:
        raise Refused("The storytellers have already been called.")
    defeat.called = True
    course.say(defeat, f"{actor} calls a storyteller to the defeat of {defeat.loser}.", actor)
    course.move_on(defeat, actor, keep_down=True)


@action
def declare_coup_de_grace(actor: Member, *, defeat: Defeat) -> None:
    require_victor(actor, defeat, "declare a coup de grâce")
    course.require_open(defeat)
    _require_killable(defeat)
    assert defeat.victor
    if health_of(actor.campaign, defeat.victor).cannot_act:
        raise Refused(f"{defeat.victor} is in no state to strike.", rule="death")
    require_playing(_scene(defeat))
    require_in_cast(_scene(defeat), defeat.victor)
    if not present_seats(actor.campaign, _scene(defeat)):
        raise Refused("A coup de grâce needs a storyteller present. Call one.", rule="death")
    defeat.coup_de_grace, defeat.called = True, False
    course.say(defeat, f"{defeat.victor.public_name} declares a coup de grâce on {defeat.loser}.", actor)
    course.move_on(defeat, actor, keep_down=True)


def _require_killable(defeat: Defeat) -> None:
    if why_not := against_coup_de_grace(defeat, health_of(defeat.campaign, defeat.loser)):
        raise Refused(why_not, rule="death")


def _scene(defeat: Defeat) -> Scene:
    if defeat.scene is None:
        raise Refused("This happened outside any scene. A storyteller must open one for it.", rule="death")
    return defeat.scene
