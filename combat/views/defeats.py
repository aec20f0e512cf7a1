"""The defeat's screen, and the victor's steps on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.gate import button_view, member_view
from campaigns.models import Member
from characters.access import find_character
from combat.access.defeats import find_defeat
from combat.actions.defeats import victory
from combat.forms.defeats import ClaimForm
from combat.queries.defeat_screen import Screen
from pages.dialogs import dialog
from pages.forms import Confirm
from pages.parameters import whole_number
from pages.responses import done
from scenes.access import may_see_scene
from scenes.queries.cast import played_by


@member_view
def screen(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)
    scene = defeat.scene if defeat.scene and may_see_scene(member, defeat.scene) else None
    context = {"screen": Screen(member, defeat), "defeat": defeat, "scene": scene, "here": defeat.get_absolute_url()}
    return render(request, "defeats/defeat.html", context)


@member_view
def spare(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)
    return dialog(
        request,
        Confirm,
        lambda _: victory.spare(member, defeat=defeat),
        title=f"Spare {defeat.loser}",
        intro="The defeat ends with no injury and no death. Their wounds remain, and heal as usual.",
        submit="Spare",
    )


@member_view
def claim(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)
    if (only := whole_number(request.POST.get("character", ""))) is not None:
        victory.claim_victory(member, defeat=defeat, claimant=find_character(member, only))
        return done(request, "Claimed. The loser or a storyteller will confirm it.", to=defeat.get_absolute_url())
    mine = played_by(member, defeat.scene).exclude(pk=defeat.loser_id) if defeat.scene else member.characters.none()
    return dialog(
        request,
        ClaimForm,
        lambda data: victory.claim_victory(member, defeat=defeat, **data),
        title="Claim the victory",
        intro=f"{defeat.loser}'s player, or a storyteller, will confirm it.",
        submit="Claim",
        characters=mine,
    )


@button_view
def answer_claim(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    victory.answer_claim(member, defeat=find_defeat(member, defeat_id), confirmed=request.POST.get("answer") == "yes")
    return done(request)


@button_view
def call(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    victory.call_storyteller(member, defeat=find_defeat(member, defeat_id))
    return done(request, "The storytellers have been called.")


@member_view
def coup_de_grace(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)
    return dialog(
        request,
        Confirm,
        lambda _: victory.declare_coup_de_grace(member, defeat=defeat),
        title="Coup de grâce",
        intro=f"This is a deliberate killing blow. If a storyteller approves it, {defeat.loser} is dead for good. "
        "Until then you can still offer a compromise, or spare them.",
        submit="Declare the coup de grâce",
        danger=True,
    )
