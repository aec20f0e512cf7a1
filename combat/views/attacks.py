"""The attacker's side."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.gate import button_view, member_view
from campaigns.models import Member
from characters.access import controls, find_character, may_see_sheet, require_control
from characters.models import Character
from characters.queries.health import health_of
from combat.access.fights import find_attack, require_scene
from combat.actions.fights.attacks import make_attack, reroll_attack, withdraw_attack
from combat.forms.attacks import AttackForm, dice_from
from combat.queries import attacks
from combat.views.outcomes import offering_coup_de_grace
from pages.dialogs import dialog
from pages.responses import done
from rules.explanation import Refused
from scenes.access import find_scene
from scenes.actions.dice import roll_of
from scenes.forms.rolls import RerollForm
from scenes.models import Scene
from scenes.queries.cast import cast_list

SAMPLE_MARGINS = (1, 3, 5)


@member_view
def attack(request: HttpRequest, member: Member, scene_id: int, character_id: int) -> HttpResponse:
    scene, attacker = find_scene(member, scene_id), find_character(member, character_id)
    choices = _choices(member, scene, attacker)

    def act(data: dict[str, Any]) -> None:
        target, weapon, shown_as = data["target"], data["weapon"], data["shown_as"]
        with offering_coup_de_grace(target):
            make_attack(
                member,
                scene=scene,
                attacker=attacker,
                target=target,
                weapon=weapon,
                shown_as=shown_as,
                dice=dice_from(data),
            )

    return dialog(
        request,
        AttackForm,
        act,
        title=f"{attacker} attacks",
        submit="Attack",
        template="fights/stroke.html",
        context={"previews": any(may_see_sheet(member, each) for each in choices["targets"])},
        initial={} if request.method == "POST" else _as_last_time(scene, attacker, choices),
        **choices,
    )


@member_view
def preview(request: HttpRequest, member: Member, scene_id: int, character_id: int) -> HttpResponse:
    """What the attack now in the dialog would do, for those who may see its target's sheet."""
    scene, attacker = find_scene(member, scene_id), find_character(member, character_id)
    form = AttackForm(data=request.GET, **_choices(member, scene, attacker))
    form.is_valid()
    target, weapon, typed = (form.cleaned_data.get(name) for name in ("target", "weapon", "typed"))
    if not (target and weapon and may_see_sheet(member, target)):
        return HttpResponse()
    health = health_of(member.campaign, target)
    rules = health.rules
    margins = (typed,) if typed is not None else SAMPLE_MARGINS if rules.uses_dice else (1,)
    wielded = attacks.weapon_of(attacks.means_of(member, weapon))
    previews = [(each, attacks.preview(health, rules.blow(wielded, each, 0))) for each in margins]
    return render(request, "fights/preview.html", {"target": target, "previews": previews, "rules": rules})


@member_view
def reroll(request: HttpRequest, member: Member, attack_id: int) -> HttpResponse:
    made = find_attack(member, attack_id)
    if not (made.attacker and controls(member, made.attacker) and made.roll):
        raise Refused("There is no roll of yours here to re-roll.")
    return dialog(
        request,
        RerollForm,
        lambda data: reroll_attack(member, attack=made, positions=data["dice"]),
        title="Re-roll the attack",
        submit="Spend 1 Willpower",
        roll=roll_of(made.roll),
    )


@button_view
def withdraw(request: HttpRequest, member: Member, attack_id: int) -> HttpResponse:
    withdraw_attack(member, attack=find_attack(member, attack_id))
    return done(request)


def _choices(member: Member, scene: Scene, attacker: Character) -> dict[str, Any]:
    require_control(member, attacker)
    require_scene(member, scene)
    health = health_of(member.campaign, attacker)
    health.require_able()
    targets = [each for each in cast_list(member, scene) if each != attacker and not each.died_at]
    return {"member": member, "health": health, "targets": targets, "weapons": attacks.weapons_for(member, attacker)}


def _as_last_time(scene: Scene, attacker: Character, choices: dict[str, Any]) -> dict[str, Any]:
    means = attacker.attacks_made.filter(scene=scene).order_by("id").values_list("means", flat=True).last()
    weapon = means and next((each for each in choices["weapons"] if each.name == means["name"]), None)
    return {"weapon": weapon.pk, "shown_as": means["shown_as"]} if means and weapon else {}
