from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.gate import member_view
from campaigns.models import Member
from characters.access import controls, find_character, may_see_sheet
from characters.queries.health import Health, health_of
from combat.access.moves import moves_for, require_move, tends
from combat.actions.moves import event_for, make_move
from combat.forms.moves import MoveForm, MoveInputs, causes_of
from combat.queries.options import Catalogue
from combat.templatetags.field_panels import move_menu
from combat.views.outcomes import offering_coup_de_grace, show_outcome
from pages.dialogs import dialog, show_dialog
from pages.responses import done
from rules.explanation import Refused
from rules.schema import Move
from scenes.access import find_scene
from scenes.actions.log import detail_of

AID_INTRO = "You can try this on anyone. If it does nothing for them, you are not told why."


@require_safe
@member_view
def menu(request: HttpRequest, member: Member, scene_id: int, character_id: int) -> HttpResponse:
    scene, character = find_scene(member, scene_id), find_character(member, character_id)
    health = health_of(member.campaign, character)
    helps, sees_sheet = not tends(member, character), may_see_sheet(member, character)
    context = move_menu(moves_for(member, health, scene), request.path, all_in_view=helps)
    context |= {"title": character.name, "health": health, "helps": helps, "sees_sheet": sees_sheet}
    return show_dialog(request, "combat/moves/menu.html", context)


@member_view
def move(
    request: HttpRequest, member: Member, character_id: int, move: str, scene_id: int | None = None
) -> HttpResponse:
    campaign, character = member.campaign, find_character(member, character_id)
    scene = None if scene_id is None else find_scene(member, scene_id)
    health = health_of(campaign, character)
    catalogue = Catalogue(campaign)
    chosen = catalogue.widened(require_move(member, health, move, scene))

    def act(inputs: dict[str, Any]) -> HttpResponse:
        inputs = dict(inputs)
        words = {"reason": inputs.pop("reason"), "cause": inputs.pop("cause", "")}
        with offering_coup_de_grace(character):
            entry = make_move(member, character=character, move=move, inputs=inputs, scene=scene, **words)
        after = health_of(campaign, character)
        if not may_see_sheet(member, character):
            return done(request, f"Done. {character} is {after.rough}.")
        return show_outcome(request, character.name, detail_of(campaign, entry), after)

    causes = causes_of(campaign, chosen)
    initial = {**request.GET.dict(), **causes.get(request.GET.get("cause", ""), {})}
    context: dict[str, Any] = {}
    if tends(member, character) and _can_preview(health, chosen):
        context = _preview(catalogue, health, chosen, request.POST or initial or None)
        context["preview_url"] = reverse("combat:preview_move", args=[campaign.pk, character.pk, move])
    return dialog(
        request,
        MoveForm,
        act,
        title=chosen.label,
        submit=chosen.label,
        intro=f"{character}. {chosen.help} {'' if tends(member, character) else AID_INTRO}",
        danger=chosen.wounds,
        template="combat/moves/move.html",
        context=context,
        move=chosen,
        causes=causes,
        address=request.path,
        initial=initial,
        ruling=chosen.storyteller_only or (member.is_storyteller and not controls(member, character)),
    )


@require_safe
@member_view
def preview(request: HttpRequest, member: Member, character_id: int, move: str) -> HttpResponse:
    health = health_of(member.campaign, find_character(member, character_id))
    catalogue = Catalogue(member.campaign)
    chosen = catalogue.widened(require_move(member, health, move))
    if not _can_preview(health, chosen):
        raise Refused("The dice decide this one.")
    return render(request, "combat/moves/move.html#preview", _preview(catalogue, health, chosen, request.GET))


def _can_preview(health: Health, move: Move) -> bool:
    return not health.rules.dice_for(health.state, {"do": move.key}, health.situation)


def _preview(catalogue: Catalogue, health: Health, move: Move, typed: Any) -> dict[str, Any]:
    form = MoveInputs(move=move, data=typed)
    if form.is_bound and not form.is_valid():
        return {"no_preview": "Fill in the form to see what it would do."}
    try:
        event = event_for(move, form.cleaned_data if form.is_bound else {})
        outcome = health.preview(catalogue.completed(event))
    except Refused as refusal:
        return {"no_preview": refusal.message}
    condition = health.rules.condition(outcome.state, health.situation)
    return {"outcome": outcome, "condition": condition, "ruleset": health.rules.key}
