from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import find_member, may_manage
from campaigns.actions import members
from campaigns.forms.members import HandOver, Limits, Removal, RoleChoice
from campaigns.gate import button_view, member_view, storyteller_view
from campaigns.models import Member, Role, Standing
from campaigns.queries.limits import lines_and_veils
from pages.dialogs import dialog
from pages.forms import Confirm
from pages.paging import paged
from pages.responses import done

ROLE_NAMES = dict(Role.choices)
NEXT_STEP: dict[str, tuple[str, str]] = {
    Standing.ACTIVE: ("", "Manage"),
    Standing.UNCLAIMED: ("invite/", "Invite back"),
    Standing.LEFT: ("remove/", "Ban"),
    Standing.REMOVED: ("remove/", "Ban"),
    Standing.BANNED: ("lift-ban/", "Lift the ban"),
}


@member_view
def member_list(request: HttpRequest, member: Member) -> HttpResponse:
    everyone = member.campaign.members.defer("lines", "veils", "former_names")
    former = member.is_storyteller and "former" in request.GET
    present = [Standing.ACTIVE, Standing.UNCLAIMED] if member.is_storyteller else [Standing.ACTIVE]
    shown = everyone.exclude(standing__in=present) if former else everyone.filter(standing__in=present)
    page = paged(request, shown, ("name", "id"))
    rows = [_row(member, other) for other in page]
    context = {"page": page, "rows": rows, "former": former, "limits": lines_and_veils(member.campaign)}
    return render(request, "campaigns/members.html", context)


def _row(viewer: Member, other: Member) -> dict[str, str]:
    about = ROLE_NAMES[other.role] if other.is_active else other.get_standing_display()
    if viewer.is_storyteller and other.is_active and other.has_policy_to_accept:
        about += " · has not accepted the death policy, so dies only by consent"
    unclaimed = other.standing == Standing.UNCLAIMED
    route, label = NEXT_STEP[other.standing] if unclaimed or (other.user_id and may_manage(viewer, other)) else ("", "")
    url = f"/c/{other.campaign_id}/members/{other.pk}/{route}"
    return {"name": other.name, "about": about, "route": route, "label": label, "url": url}


@storyteller_view
def change_role(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    other = find_member(member, member_id)
    return dialog(
        request,
        RoleChoice,
        lambda answers: members.change_role(member, member=other, **answers),
        title=other.name,
        submit="Save",
        template="campaigns/manage_member.html",
        context={"other": other},
        actor=member,
        initial={"role": other.role},
    )


@storyteller_view
def remove_member(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    other = find_member(member, member_id)
    return dialog(
        request,
        Removal,
        lambda answers: members.remove_member(member, member=other, **answers),
        title=f"{'Remove' if other.is_active else 'Ban'} {other}",
        intro="They lose sight of the campaign at once. Their characters and posts stay. Only storytellers read why.",
        submit="Remove them" if other.is_active else "Ban them",
        danger=True,
        initial={"ban": not other.is_active},
    )


@button_view
def lift_ban(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    members.lift_ban(member, member=find_member(member, member_id))
    return done(request, "The ban is lifted. A new invitation will let them back in.")


@storyteller_view
def hand_over(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request,
        HandOver,
        lambda answers: members.hand_over_campaign(member, **answers),
        title="Hand over the campaign",
        intro="They become head storyteller, and you an ordinary one. You cannot take it back yourself.",
        submit="Hand it over",
        danger=True,
        actor=member,
    )


@member_view
def leave(request: HttpRequest, member: Member) -> HttpResponse:
    def go(_: dict[str, Any]) -> HttpResponse:
        members.leave_campaign(member)
        return done(request, f"You have left {member.campaign}.", to="/")

    intro = "Your characters and posts stay, but you will no longer see them. Coming back takes an invitation."
    return dialog(request, Confirm, go, title="Leave the campaign", intro=intro, submit="Leave", danger=True)


@button_view
def accept_policy(request: HttpRequest, member: Member) -> HttpResponse:
    members.accept_policy(member, policy=request.POST.get("policy", ""))
    return done(request, "You have accepted the death policy.")


@member_view
def limits(request: HttpRequest, member: Member) -> HttpResponse:
    return dialog(
        request,
        Limits,
        lambda answers: members.set_limits(member, **answers),
        title="Your lines and veils",
        intro="They are shown mixed in with everyone else’s, and never with your name.",
        submit="Save",
        initial={"lines": member.lines, "veils": member.veils},
    )
