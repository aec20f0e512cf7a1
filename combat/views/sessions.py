from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.gate import storyteller_view
from campaigns.models import Member
from characters.queries.health import health_of_all
from combat.actions import sessions
from combat.forms.field import Waking
from combat.queries.whereabouts import in_the_story
from combat.views.outcomes import show_outcome
from pages.dialogs import dialog
from pages.forms import Confirm
from pages.responses import done
from rules.explanation import Refused
from rules.wording import counted

RECOVERY = "Everyone recovers what the rules give back {}, but for anyone whom a defeat keeps down."


@storyteller_view
def start(request: HttpRequest, member: Member) -> HttpResponse:
    def act(_: dict[str, Any]) -> HttpResponse:
        recovered = counted(sessions.start_session(member), "character")
        return done(request, f"The session has begun. {recovered} recovered something.")

    intro = RECOVERY.format("between sessions")
    return dialog(request, Confirm, act, title="Start a game session", submit="Start the session", intro=intro)


@storyteller_view
def end(request: HttpRequest, member: Member) -> HttpResponse:
    def act(_: dict[str, Any]) -> HttpResponse:
        recovered = counted(sessions.end_session(member), "character")
        return done(request, f"The session is over. {recovered} recovered something.")

    intro = RECOVERY.format("at the end of a game")
    if member.campaign.rules.played_live:
        intro += " Each live game's scene closes, unless it has a fight or a defeat to settle."
    return dialog(request, Confirm, act, title="End the game session", submit="End the session", intro=intro)


@storyteller_view
def wake(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    sleepers: list[Any] = [
        health.character
        for health in health_of_all(campaign, list(in_the_story(campaign)))
        if any(move.key == campaign.rules.waking for move in health.moves)
    ]
    if not sleepers:
        raise Refused("Nobody is waiting to wake tonight.", rule="time")

    def act(typed: dict[str, Any]) -> HttpResponse:
        entries = sessions.wake_for_the_night(member, characters=list(dict.fromkeys(typed["characters"])))
        steps = [(f"{entry.character}. {entry.summary}", "") for entry in entries]
        return show_outcome(request, "Night falls", {"summary": f"{len(entries)} woken", "steps": steps})

    return dialog(
        request,
        Waking,
        act,
        title="Wake for the night",
        submit="Wake them",
        intro="Each makes tonight's check. Leave out whoever is away, so that absence starves nobody.",
        initial={"characters": [each.pk for each in sleepers if each.on_stage]},
        sleepers=sleepers,
    )
