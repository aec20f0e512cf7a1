from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.gate import button_view, member_view, storyteller_view
from campaigns.models import Member
from characters.access import find_character, require_control
from combat.access.objects import find_object, view_of
from combat.actions.objects import keeping, striking
from combat.forms.objects import PlaceObject, RuleOnObject, StrikeObject
from combat.queries.attacks import weapons_for
from combat.queries.whereabouts import require_able_hands
from combat.views.outcomes import show_outcome
from pages.dialogs import dialog, show_dialog
from pages.forms import Confirm
from pages.parameters import searched_for
from pages.responses import done
from rules.explanation import Refused
from scenes.access import find_scene, may_see_scene


@member_view
def place(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = find_scene(member, scene_id)
    if not member.campaign.rules.has_objects:
        raise Http404

    def act(typed: dict[str, Any]) -> None:
        details: dict[str, Any] = {**typed, "owner": typed["owner"] and find_character(member, typed["owner"])}
        keeping.place_object(member, scene=scene, **details)

    return dialog(
        request,
        PlaceObject,
        act,
        title="Place an object",
        submit="Place it",
        template="combat/objects/place.html",
        member=member,
        scene=scene,
        search=searched_for(request, "find"),
    )


@require_safe
@member_view
def page(request: HttpRequest, member: Member, object_id: int) -> HttpResponse:
    """Where an owner's notices lead."""
    thing = find_object(member, object_id)
    context = {"view": view_of(member, thing), "scene": thing.scene, "sees_scene": may_see_scene(member, thing.scene)}
    return render(request, "combat/objects/page.html", context)


@member_view
def strike(request: HttpRequest, member: Member, object_id: int, character_id: int | None = None) -> HttpResponse:
    thing = find_object(member, object_id)
    view, title = view_of(member, thing), f"Strike “{thing}”"
    if character_id is not None:
        attacker = find_character(member, character_id)
        require_control(member, attacker)
    elif len(hands := require_able_hands(member, thing.scene)) > 1:
        return show_dialog(request, "combat/objects/attackers.html", {"title": title, "view": view, "hands": hands})
    else:
        attacker = hands[0]
    context = {"view": view, "faced": member.campaign.rules.objects.faced(thing.for_rules, attacker.species)}

    def act(typed: dict[str, Any]) -> HttpResponse:
        try:
            entry = striking.strike_object(member, thing=thing, attacker=attacker, **typed)
        except Refused as refusal:
            context["offers_asking"] = refusal.offers == "ask_owner"
            raise
        return show_outcome(request, thing.name, entry.detail or {})

    return dialog(
        request,
        StrikeObject,
        act,
        title=title,
        submit="Strike",
        intro=f"As {attacker}. Damage adds up from blow to blow.",
        danger=True,
        template="combat/objects/strike.html",
        context=context,
        weapons=weapons_for(member, attacker),
    )


@member_view
def ask(request: HttpRequest, member: Member, object_id: int) -> HttpResponse:
    thing = find_object(member, object_id)

    def act(_: dict[str, Any]) -> HttpResponse:
        keeping.ask_owner(member, thing=thing)
        return done(request, "The owner has been asked. You will be told their answer.")

    intro = f"Unless its owner is in the scene, “{thing}” can be broken, but not destroyed without their permission."
    return dialog(request, Confirm, act, title="Ask the owner", submit="Ask for permission", intro=intro)


@button_view
def answer(request: HttpRequest, member: Member, object_id: int) -> HttpResponse:
    permitted = request.POST.get("permitted") == "yes"
    keeping.answer_for_object(member, thing=find_object(member, object_id), permitted=permitted)
    return done(request, "Permission given." if permitted else "Permission refused.")


@button_view
def repair(request: HttpRequest, member: Member, object_id: int) -> HttpResponse:
    keeping.repair_object(member, thing=find_object(member, object_id))
    return done(request, "Repaired.")


@member_view
def remove(request: HttpRequest, member: Member, object_id: int) -> HttpResponse:
    thing = find_object(member, object_id)

    def act(_: dict[str, Any]) -> HttpResponse:
        keeping.remove_object(member, thing=thing)
        return done(request, "Removed.")

    intro = f"“{thing}” leaves the scene. What the log says of it stays."
    return dialog(request, Confirm, act, title="Remove an object", submit="Remove it", intro=intro)


@storyteller_view
def rule(request: HttpRequest, member: Member, object_id: int) -> HttpResponse:
    thing = find_object(member, object_id)
    return dialog(
        request,
        RuleOnObject,
        lambda typed: keeping.rule_on_object(member, thing=thing, **typed),
        title=f"Rule on “{thing}”",
        submit="Rule",
        intro="For a power that beats the general rule, or a blow struck by mistake. The scene sees your reason.",
    )
