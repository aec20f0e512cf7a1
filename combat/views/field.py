"""The one screen of a live game."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaigns.gate import button_view, member_view, storyteller_view
from campaigns.models import Member
from campaigns.queries.clock import calendar
from characters.access import find_character
from characters.models import Character
from characters.queries.health import health_of
from combat.access.defeats import visible_defeats
from combat.actions import field
from combat.actions.moves import make_move
from combat.forms.field import CallForm, LiveGame
from combat.models import Defeat
from combat.queries.defeat_screen import Glance
from combat.queries.defeats import still_open
from combat.queries.field import Player, answer_lasts, last_death, npcs_in, own_call, own_characters, the_fallen
from combat.queries.whereabouts import live_games
from combat.views.outcomes import offering_coup_de_grace
from pages.dialogs import dialog
from pages.parameters import whole_number
from pages.prepared import prepared
from pages.responses import done
from rules.explanation import Refused
from scenes.access import find_scene, visible_scenes
from scenes.models import Scene

MOST_GAMES = 5
MOST_DEFEATS = 100


@require_safe
@member_view
def screen(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    if not campaign.rules.played_live:
        raise Http404
    games = _games(member)
    players = own_characters(member, games)
    glances = [Glance(member, each) for each in _open_defeats(member, timezone.now())]
    game = next((player.game for player in players if player.game), games[0] if games else None)
    context = {
        "campaign": campaign,
        "games": games,
        "game": game,
        "npcs": npcs_in(member, game) if game and member.runs_scenes else [],
        "players": players,
        "wounds": list(campaign.rules.field_wounds),
        "other_wound": next(iter(campaign.rules.field_wounds.values()))["do"],
        "waiting": [glance for glance in glances if _concerns(member, glance)],
        "glances": [(glance, _sole_claimant(players, glance.defeat)) for glance in glances],
        "death": None if players else last_death(member),
    }
    if member.is_storyteller:
        context["calls"] = campaign.calls.filter(answered_at=None).select_related("by").order_by("id")
        context["fallen"] = the_fallen(member)
    else:
        called = own_call(member)
        context |= {"call": called, "answer_lasts": answer_lasts(called)}
    return render(request, "combat/field/screen.html", context)


def _concerns(member: Member, glance: Glance) -> bool:
    own = glance.defeat.loser.player_id == member.pk
    return own or (glance.waits_on_me and (glance.is_loser or glance.is_victor))


def _sole_claimant(players: list[Player], defeat: Defeat) -> Character | None:
    """The reader's one character in that game, if the victory is there to be claimed."""
    there = [each.health.character for each in players if each.game and each.game.pk == defeat.scene_id]
    unclaimed = not (defeat.victor_id or defeat.claimant_id)
    return there[0] if unclaimed and len(there) == 1 and there[0] != defeat.loser else None


@button_view
def wound(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = find_character(member, character_id)
    inputs = dict(member.campaign.rules.field_wounds.get(request.POST.get("wound", ""), {}))
    if not inputs:
        raise Refused("There is no such wound.")
    with offering_coup_de_grace(character):
        entry = make_move(member, character=character, move=inputs.pop("do"), inputs=inputs)
    condition = health_of(member.campaign, character).condition
    return done(request, f"{entry.summary}. {condition.cannot_act}".strip())


@storyteller_view
def start(request: HttpRequest, member: Member) -> HttpResponse:
    def act(typed: dict[str, Any]) -> HttpResponse:
        field.start_live_game(member, **typed)
        return done(
            request,
            "The game has begun, and everyone has been told.",
            to=reverse("combat:field", args=[member.campaign_id]),
        )

    number = member.campaign.scenes.filter(standing_stakes__isnull=False).count() + 1
    today = calendar(member.campaign)
    return dialog(
        request,
        LiveGame,
        act,
        title="Start a live game",
        submit="Start the game",
        intro="This opens a scene for the game's wounds and defeats, seats you in it, and starts a game session.",
        campaign=member.campaign,
        initial={"title": f"Live game {number}, {today.day} {today:%B}"},
    )


@button_view
def join(request: HttpRequest, member: Member, scene_id: int, character_id: int) -> HttpResponse:
    scene, character = find_scene(member, scene_id), find_character(member, character_id)
    shown = whole_number(request.POST.get("stakes", "")) or 0
    field.join_live_game(member, scene=scene, character=character, stakes=shown)
    # A whole new page, whose socket listens to this game.
    return done(request, f"{character} is in the game.", to=reverse("combat:field", args=[member.campaign_id]))


@member_view
def call(request: HttpRequest, member: Member) -> HttpResponse:
    def act(typed: dict[str, Any]) -> HttpResponse:
        field.call_to_the_field(member, **typed)
        return done(request, "The storytellers have been called.")

    return dialog(request, CallForm, act, title="Call a storyteller", submit="Call now")


@button_view
def withdraw_call(request: HttpRequest, member: Member) -> HttpResponse:
    field.withdraw_call(member)
    return done(request, "Call withdrawn.")


@button_view
def answer_call(request: HttpRequest, member: Member, call_id: int) -> HttpResponse:
    # Only storytellers, and its caller, know of a call.
    calls = member.campaign.calls.all() if member.is_storyteller else member.campaign.calls.filter(by=member)
    waiting = get_object_or_404(calls, pk=call_id)
    field.answer_call(member, call=waiting)
    return done(request, f"{waiting.by} has been told that you are on the way.")


@prepared
def _games(member: Member) -> QuerySet[Scene]:
    return live_games(visible_scenes(member))[:MOST_GAMES]


@prepared
def _open_defeats(member: Member, now: datetime) -> QuerySet[Defeat]:
    return still_open(visible_defeats(member), now).select_related("loser", "victor").order_by("-id")[:MOST_DEFEATS]
