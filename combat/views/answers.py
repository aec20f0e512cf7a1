"""The defender's side."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from campaigns.gate import button_view, member_view, storyteller_view
from campaigns.models import Member
from characters.access import require_control
from combat.access.fights import find_attack
from combat.actions.fights import answers
from combat.actions.fights.landing import threat_to
from combat.forms.attacks import DefenceForm, OverrideForm, StrikeBackForm, dice_from
from combat.models import Attack
from combat.queries.attacks import prompts_of, weapons_for
from combat.queries.threats import Threat
from pages.dialogs import dialog, show_dialog
from pages.responses import done
from rules.explanation import Refused
from scenes.actions.dice import roll_of
from scenes.forms.rolls import RerollForm


@button_view
def let_land(request: HttpRequest, member: Member, attack_id: int) -> HttpResponse:
    attack, accepts = find_attack(member, attack_id), "accept_lasting" in request.POST
    return _done(request, answers.let_land(member, attack=attack, seen=_seen(request), accept_lasting=accepts))


@button_view
def defend(request: HttpRequest, member: Member, attack_id: int) -> HttpResponse:
    attack, looks = find_attack(member, attack_id), "look_first" in request.POST
    return _done(request, answers.defend(member, attack=attack, seen=_seen(request), look_first=looks))


@member_view
def defence(request: HttpRequest, member: Member, attack_id: int) -> HttpResponse:
    threat = _threat(member, attack_id)

    def answer(data: dict[str, Any]) -> Attack:
        options = {name: data.get(name, False) for name in ("accept_lasting", "look_first")}
        return answers.defend(member, attack=threat.attack, dice=dice_from(data), seen=_seen(request), **options)

    return _dialog(request, threat, DefenceForm, answer, title=f"{threat.attack.target} defends", submit="Defend")


@member_view
def strike_back(request: HttpRequest, member: Member, attack_id: int) -> HttpResponse:
    threat = _threat(member, attack_id)
    defender = threat.attack.target
    require_control(member, defender)

    def answer(data: dict[str, Any]) -> Attack:
        options = {name: data[name] for name in ("weapon", "shown_as", "look_first") if name in data}
        return answers.strike_back(member, attack=threat.attack, dice=dice_from(data), seen=_seen(request), **options)

    return _dialog(
        request,
        threat,
        StrikeBackForm,
        answer,
        title=f"{defender} strikes back",
        submit="Strike back",
        intro="Whoever loses the contest takes the blow, and a tie hurts both.",
        weapons=weapons_for(member, defender),
    )


@member_view
def reroll(request: HttpRequest, member: Member, attack_id: int) -> HttpResponse:
    threat = _threat(member, attack_id)
    attack = threat.attack
    if not (threat.is_own and attack.defence_roll):
        raise Refused("There is no roll of yours here to re-roll.")
    roll = roll_of(attack.defence_roll)
    return _dialog(
        request,
        threat,
        lambda threat, **kwargs: RerollForm(roll=roll, **kwargs),
        lambda data: answers.reroll_defence(member, attack=attack, positions=data["dice"], seen=_seen(request)),
        title="Re-roll your answer",
        submit="Spend 1 Willpower",
    )


@storyteller_view
def resolve(request: HttpRequest, member: Member, attack_id: int) -> HttpResponse:
    threat = _threat(member, attack_id)
    context = {
        "title": f"Answer for {threat.attack.target}",
        "intro": "For a player who has gone. It is logged as your ruling, and agrees to no stakes for them.",
        "threat": threat,
        "member": member,
    }
    return show_dialog(request, "fights/resolve.html", context)


@storyteller_view
def override(request: HttpRequest, member: Member, attack_id: int) -> HttpResponse:
    threat = _threat(member, attack_id)

    def answer(data: dict[str, Any]) -> Attack:
        changes = dict(data)
        amount, reason = changes.pop("amount"), changes.pop("reason")
        return answers.override_blow(member, attack=threat.attack, changes=changes, amount=amount, reason=reason)

    return _dialog(request, threat, OverrideForm, answer, title="Override the blow", submit="Land it so")


def _threat(member: Member, attack_id: int) -> Threat:
    return threat_to(member, find_attack(member, attack_id))


def _dialog(
    request: HttpRequest,
    threat: Threat,
    form: Callable[..., BaseForm],
    answer: Callable[[dict[str, Any]], Attack],
    **options: Any,
) -> HttpResponse:
    def act(data: dict[str, Any]) -> HttpResponse:
        try:
            return _done(request, answer(data))
        except Refused:
            threat.attack.refresh_from_db()  # the form is shown again, beside the attack as it really stands
            raise

    return dialog(
        request, form, act, template="fights/stroke.html", context={"threat": threat}, threat=threat, **options
    )


def _seen(request: HttpRequest) -> str:
    return request.POST.get("seen", "")


def _done(request: HttpRequest, attack: Attack) -> HttpResponse:
    if attack.wound is None:
        return done(request)
    return done(
        request, f"{attack.target}: {attack.wound.summary}. {prompts_of(attack.campaign.rules, attack)}".strip()
    )
