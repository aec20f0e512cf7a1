"""What comes of an attack, inside an action that has already decided who may answer it."""

from accounts.models import Kind
from campaigns.actions import notify
from campaigns.models import Member
from characters.queries.health import health_of
from combat.access.fights import require_answerer, require_scene
from combat.actions.fights import course
from combat.actions.fights.strokes import wielding
from combat.actions.harm import suffer
from combat.models import Attack, Result
from combat.queries import attacks
from combat.queries.stakes import terms_for
from combat.queries.threats import Threat
from rules.explanation import Refused
from rules.schema import Event
from scenes.actions import log
from scenes.models import EntryKind
from scenes.queries.presence import voices


def require_open(actor: Member, attack: Attack) -> None:
    require_scene(actor, attack.scene)
    if attack.result == Result.WITHDRAWN:
        raise Refused("That attack was withdrawn.")
    if attack.result == Result.LAPSED or (not attack.result and attack.fight and attack.fight.is_over):
        raise Refused("The fight ended before that attack was answered, so it does nothing.", rule="stakes")
    if attack.result:
        raise Refused("That attack has already been answered.")
    if attack.target.died_at:
        raise Refused(f"{attack.target.public_name} is dead.")
    if attack.fight:
        attack.fight.campaign, attack.fight.scene = actor.campaign, attack.scene


def threat_to(member: Member, attack: Attack) -> Threat:
    """Refused unless the attack still waits, and the member may answer it."""
    require_answerer(member, attack)
    require_open(member, attack)
    health = health_of(member.campaign, attack.target)
    return Threat(member, attack, health, terms_for(attack.scene, attack.target).stakes)


def require_allowed(actor: Member, attack: Attack, *, field: str) -> None:
    """The rules' words about the target might give them away, so only those about the amount are passed on."""
    health = health_of(actor.campaign, attack.target)
    try:
        health.preview(attacks.blow_of(health.rules, attack, lasting=False))
    except Refused as refusal:
        if refusal.field:
            raise Refused(refusal.message, rule=refusal.rule, field=field) from None
        if refusal.offers and attack.attacker:
            message = f"{attack.target} is already down. To kill takes a coup de grâce, with a storyteller present."
            raise Refused(message, rule="death", field="target", offers=refusal.offers) from None


def ask_for_answer(actor: Member, attack: Attack) -> None:
    text = f"{attack.source} on {attack.target} waits for your answer, in {attack.scene}."
    notify.tell(voices(attack.scene, attack.target), Kind.ATTACKED, text, attack.scene.get_absolute_url(), but=actor)


def close(actor: Member, attack: Attack, result: Result) -> None:
    attack.result, attack.answered_by = result, actor
    if attack.pk:
        attack.save(update_fields=["result", "answered_by", "means", "defence", "defence_roll", "riposte", "wound"])
    else:
        attack.save()
    if attack.reminded:
        notify.refresh_desks(actor.campaign)


def settle(
    actor: Member,
    attack: Attack,
    stakes: int | None,
    *,
    accept_lasting: bool = False,
    exactly: int | None = None,
    reason: str = "",
) -> None:
    """`stakes` are the target's own."""
    rules = actor.campaign.rules
    lasting = accept_lasting or attacks.may_last(attacks.stakes_of(attack, stakes))
    fell = False
    if exactly is not None:
        fell = _land(actor, attack, rules.exact_blow(attacks.weapon_of(attack.means), exactly, lasting=lasting), reason)
    elif attack.hits:
        fell = _land(actor, attack, attacks.blow_of(rules, attack, lasting=lasting), reason)
    else:
        _say(actor, attack, f"{attack.source} misses {attack.target}.")
    close(actor, attack, Result.LANDED if attack.wound else Result.MISSED)
    if attack.riposte and attack.defence is not None and attack.defence >= attack.score:
        _return_blow(actor, attack, stakes)
    if attack.fight and not attack.fight.ending:
        if fell or attack.riposte:
            course.move_on(actor, attack.fight)
        else:
            course.keep_alive(attack.fight)


def _land(actor: Member, attack: Attack, event: Event, reason: str) -> bool:
    """Returns whether it left the target unable to act."""
    campaign, target = actor.campaign, attack.target
    health = health_of(campaign, target)
    try:
        after = health.rules.condition(health.preview(event).state, health.situation)
    except Refused as refusal:
        if reason:
            raise
        # They have changed since the attack was made. It must not be left waiting for ever.
        _say(actor, attack, f"{attack.source} does no more to {target}.", refusal)
        return False
    cause = attack.source + (wielding(attack.means) if attack.attacker else "")
    public = f"{cause} {'hits' if attack.attacker else 'reaches'} {target}."
    attack.wound = suffer(
        actor, target, event, scene=attack.scene, cause=cause, public=public, victor=attack.attacker, reason=reason
    )
    if prompts := attacks.prompts_of(campaign.rules, attack):
        notify.tell(
            voices(attack.scene, target), Kind.ATTACKED, f"{target}: {prompts}", attack.scene.get_absolute_url()
        )
    if target.defeated and attack.fight and attack.attacker:
        # The defeat has taken its stakes from what the attacker now agrees to, so that must stand too.
        course.seal(attack.fight.fighters.filter(character=attack.attacker).first())
    return bool(after.cannot_act) or target.defeated


def _return_blow(actor: Member, attack: Attack, stakes: int | None) -> None:
    """A player's character is hurt only by an answer, so the blow that comes back waits for one."""
    assert attack.attacker
    assert attack.defence is not None
    blow = Attack(
        campaign=actor.campaign,
        scene=attack.scene,
        fight=attack.fight,
        by=actor,
        attacker=attack.target,
        target=attack.attacker,
        means=attack.riposte,
        stakes=stakes,
        score=attack.defence,
        summary=f"{attack.defence} against {attack.score}",
        defence=attack.score,
        returned=True,
    )
    if blow.target.is_npc and not blow.target.hidden and not blow.target.died_at:
        settle(actor, blow, terms_for(blow.scene, blow.target).stakes)
    else:
        blow.save()
        ask_for_answer(actor, blow)


def _say(actor: Member, attack: Attack, text: str, why: Refused | None = None) -> None:
    detail = {"steps": [[why.message, why.rule]]} if why else None
    log.append(
        actor.campaign, attack.scene, EntryKind.EVENT, text, author=actor, character=attack.target, detail=detail
    )
