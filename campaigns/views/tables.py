from collections.abc import Callable
from typing import Any

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.actions import tables
from campaigns.forms.tables import InjuryForm, TraitForm, WeaponForm
from campaigns.gate import button_view, storyteller_view
from campaigns.models import Member
from pages.dialogs import dialog
from pages.forms import Confirm
from pages.responses import done


@storyteller_view
def weapons(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/weapons.html", {"weapons": member.campaign.weapons.order_by("hazard", "id")})


@storyteller_view
def edit_weapon(request: HttpRequest, member: Member, weapon_id: int | None = None) -> HttpResponse:
    weapon = None if weapon_id is None else get_object_or_404(member.campaign.weapons, pk=weapon_id)

    def save(answers: dict[str, Any]) -> None:
        tables.save_weapon(member, weapon=weapon, **answers)

    return dialog(
        request,
        WeaponForm,
        save,
        title=weapon.name if weapon else "A new weapon or hazard",
        submit="Save",
        template="campaigns/removable.html",
        context={"removable": weapon},
        rules=member.campaign.rules,
        weapon=weapon,
    )


@storyteller_view
def remove_weapon(request: HttpRequest, member: Member, weapon_id: int) -> HttpResponse:
    weapon = get_object_or_404(member.campaign.weapons, pk=weapon_id)
    intro = "It comes off every sheet. The wounds that it dealt stay."
    return _confirm_removal(request, weapon.name, intro, lambda _: tables.remove_weapon(member, weapon=weapon))


@storyteller_view
def injuries(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/injuries.html", {"injuries": member.campaign.injuries.order_by("name")})


@storyteller_view
def edit_injury(request: HttpRequest, member: Member, injury_id: int | None = None) -> HttpResponse:
    injury = None if injury_id is None else get_object_or_404(member.campaign.injuries, pk=injury_id)

    def save(answers: dict[str, Any]) -> None:
        tables.save_injury(member, injury=injury, **answers)

    return dialog(
        request,
        InjuryForm,
        save,
        title=injury.name if injury else "A new injury",
        intro="A new penalty does not reach those who have it, and voids it in unanswered offers." if injury else "",
        submit="Save",
        template="campaigns/removable.html",
        context={"removable": injury},
        rules=member.campaign.rules,
        initial=model_to_dict(injury) if injury else {"penalty": 0},
    )


@storyteller_view
def remove_injury(request: HttpRequest, member: Member, injury_id: int) -> HttpResponse:
    injury = get_object_or_404(member.campaign.injuries, pk=injury_id)
    intro = "It can no longer be offered or picked. Those who have it keep it until it ends."
    return _confirm_removal(request, injury.name, intro, lambda _: tables.remove_injury(member, injury=injury))


@storyteller_view
def traits(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/traits.html", {"traits": member.campaign.custom_traits})


@storyteller_view
def add_trait(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request, TraitForm, lambda answers: tables.add_trait(member, **answers), title="A new trait", submit="Add it"
    )


@button_view
def remove_trait(request: HttpRequest, member: Member) -> HttpResponse:
    tables.remove_trait(member, key=request.POST.get("key", ""))
    return done(request, "Removed. Add it again, and everyone’s dots come back.")


def _confirm_removal(request: HttpRequest, name: str, intro: str, act: Callable[[Any], None]) -> HttpResponse:
    return dialog(request, Confirm, act, title=f"Remove {name}", intro=intro, submit="Remove it", danger=True)
