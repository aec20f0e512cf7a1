"""The memorial, and what can follow a death."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.gate import member_view, storyteller_view
from campaigns.models import Member
from combat.access.defeats import visible_deaths
from combat.actions.defeats import review
from combat.forms.defeats import EpitaphForm
from combat.models import Death
from combat.queries.memorial import memorial_rows, with_witnesses
from pages.dialogs import dialog
from pages.forms import Reason
from pages.paging import paged


@member_view
def memorial(request: HttpRequest, member: Member) -> HttpResponse:
    npcs = "npcs" in request.GET
    page = paged(request, memorial_rows(member, npcs=npcs), size=12)
    return render(
        request, "defeats/memorial.html", {"page": page, "graves": with_witnesses(member, page), "npcs": npcs}
    )


@member_view
def epitaph(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    death = _death(member, defeat_id)
    return dialog(
        request,
        EpitaphForm,
        lambda data: review.write_epitaph(member, death=death, **data),
        title="Epitaph",
        intro="The whole campaign reads it on the memorial.",
        submit="Carve it",
        initial={"epitaph": death.epitaph},
    )


@member_view
def appeal(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    death = _death(member, defeat_id)
    return dialog(
        request,
        Reason,
        lambda data: review.appeal_death(member, death=death, **data),
        title="Appeal",
        intro="You can appeal once. Only the storytellers read it, and another of them hears it where there is one.",
        submit="Send the appeal",
    )


@storyteller_view
def uphold(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    death = _death(member, defeat_id)
    return dialog(
        request,
        Reason,
        lambda data: review.uphold_death(member, death=death, **data),
        title="Uphold the death",
        intro=f"{death.character} stays dead, and there is no second appeal.",
        submit="Uphold",
        danger=True,
    )


@storyteller_view
def reverse(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    death = _death(member, defeat_id)
    return dialog(
        request,
        Reason,
        lambda data: review.reverse_death(member, death=death, **data),
        title="Reverse the death",
        intro=f"{death.character} lives, with the wounds they had. The log keeps both rulings.",
        submit="Reverse the death",
    )


def _death(member: Member, defeat_id: int) -> Death:
    return get_object_or_404(visible_deaths(member), defeat_id=defeat_id)
