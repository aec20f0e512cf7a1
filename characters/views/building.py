"""Guided creation: the sheet's own parts, one screen at a time. Everything is saved as it is tapped."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.gate import member_view
from campaigns.models import Member
from characters import access
from characters.actions.creation import create_character
from characters.forms.sheet import NewCharacterForm
from characters.views.layout import Layout
from pages.dialogs import show_refusal
from pages.rates import limit
from rules.explanation import Refused

CREATION_RATE = "120/hour"
STEPS = ("attributes", "skills", "powers", "story", "finish")
COUNT = len(STEPS) + 1  # the first step makes the draft


@member_view
def new(request: HttpRequest, member: Member) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NewCharacterForm(member=member, data=data, initial={"npc": "npc" in request.GET})
    if form.is_valid():
        try:
            limit("character", member.user_id, CREATION_RATE)
            character = create_character(member, **form.cleaned_data)
            return redirect(f"{character.get_absolute_url()}build/{STEPS[0]}/")
        except Refused as refusal:
            show_refusal(request, form, refusal)
    context = {"form": form, "member": member, "number": 1, "count": COUNT}
    return render(request, "characters/build/new.html", context, status=422 if form.is_bound else 200)


@member_view
def build(request: HttpRequest, member: Member, character_id: int, step: str) -> HttpResponse:
    character = access.find_editable(member, character_id)
    place = STEPS.index(step)
    return render(
        request,
        f"characters/build/{step}.html",
        {
            "member": member,
            "character": character,
            "sheet": Layout(member, character, editing=True, on_paper=step == STEPS[-1]),
            "count": COUNT,
            "number": place + 2,
            "previous": STEPS[place - 1] if place else "",
            "next": STEPS[place + 1] if step != STEPS[-1] else "",
        },
    )
