from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from accounts import signup
from campaigns.access import find_member, visible_invites
from campaigns.actions import invites
from campaigns.forms.members import ClaimInvite, Joining, NewInvite
from campaigns.gate import button_view, storyteller_view
from campaigns.models import Invite, Member
from pages.dialogs import dialog, show_refusal
from pages.paging import paged
from pages.rates import limit
from pages.responses import done, signed_in
from rules.explanation import Refused

OPENING_RATE = "240/minute"  # from one address: a whole LARP may share a hall's connection


@storyteller_view
def invitations(request: HttpRequest, member: Member) -> HttpResponse:
    current = visible_invites(member).filter(revoked=False, expires_at__gt=timezone.now())
    unspent = current.exclude(single_use=True, uses__gt=0).select_related("by", "claims")
    page = paged(request, unspent, ("-expires_at", "-id"))
    return render(request, "campaigns/invites.html", {"page": page})


@storyteller_view
def new_invite(request: HttpRequest, member: Member, member_id: int | None = None) -> HttpResponse:
    claims = None if member_id is None else find_member(member, member_id)

    def make(answers: dict[str, Any]) -> HttpResponse:
        invites.make_invite(member, claims=claims, **answers)
        return done(request, "The link is ready to send.", to=reverse("campaigns:invites", args=[member.campaign_id]))

    return dialog(
        request,
        ClaimInvite if claims else NewInvite,
        make,
        title=f"Invite {claims} back" if claims else "Invite people",
        intro=f"Whoever opens this link gets {claims}’s characters, notes and whispers." if claims else "",
        submit="Make the link",
        actor=member,
    )


@button_view
def revoke_invite(request: HttpRequest, member: Member, invite_id: int) -> HttpResponse:
    invites.revoke_invite(member, invite=get_object_or_404(visible_invites(member), pk=invite_id))
    return done(request, "That link no longer works.")


def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        limit("opening invites", request.META.get("REMOTE_ADDR"), OPENING_RATE)
    except Refused as refusal:
        return _no_entry(request, refusal.message, 429)
    invite = Invite.objects.select_related("campaign", "by", "claims").filter(code=code).first()
    if not invite:
        return _no_entry(request, "There is no such invitation. Check that you have the whole link.", 404)
    campaign = invite.campaign
    known = campaign.members.filter(user=request.user).first() if request.user.is_authenticated else None
    if known and known.is_active and not invite.claims:
        return redirect(campaign)
    if objection := invites.objection_to(invite, known):
        return _no_entry(request, objection, 410)

    form = Joining(initial={"policy": campaign.death_policy})
    if not request.user.is_authenticated:
        signup.admit(request)
    elif request.method == "POST" and (form := Joining(request.POST)).is_valid():
        try:
            invites.join_campaign(signed_in(request), invite=invite, policy=form.cleaned_data["policy"])
            return done(request, f"Welcome to {campaign}.", to=campaign.get_absolute_url())
        except Refused as refusal:
            show_refusal(request, form, refusal)
    context = {"invite": invite, "campaign": campaign, "form": form}
    return render(request, "campaigns/join.html", context, status=422 if form.errors else 200)


def _no_entry(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    return render(request, "campaigns/no_entry.html", {"reason": reason}, status=status)
