"""Who may make an account."""

import time

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import SiteInvite, SiteSettings, User

ADMITTED_SECONDS = 60 * 60


def admit(request: HttpRequest) -> None:
    """Lets this visitor, who has just shown a good invitation to a campaign, sign up within the hour."""
    request.session["admitted_until"] = time.time() + ADMITTED_SECONDS


def admit_by_site_invite(request: HttpRequest, code: str) -> bool:
    usable = _usable_invites().filter(code=code).exists()
    if usable:
        request.session["site_invite"] = code
    return usable


def is_open_to(request: HttpRequest) -> bool:
    return (
        request.session.get("admitted_until", 0) > time.time()
        or SiteSettings.objects.filter(sign_up=SiteSettings.SignUp.OPEN).exists()
        or _usable_invites().filter(code=request.session.get("site_invite")).exists()
    )


def use_admission(request: HttpRequest, user: User, **signal: object) -> None:
    """Spends whatever let this new person in."""
    request.session.pop("admitted_until", None)
    invite = _usable_invites().filter(code=request.session.pop("site_invite", None))
    # One statement both checks and spends the link, so two people racing for it cannot both become admins.
    if invite.filter(makes_admin=True).update(used_at=timezone.now()):
        user.is_staff = user.is_superuser = True
        user.save(update_fields=["is_staff", "is_superuser"])
    else:
        invite.update(used_at=timezone.now())


def first_admin_link() -> str | None:
    """A link that makes an admin of whoever signs up by it, while the site has none."""
    invites = _usable_invites().filter(makes_admin=True)
    if User.objects.filter(is_superuser=True).exists():
        invites.delete()
        return None
    return (invites.first() or SiteInvite.objects.create(note="The first admin", makes_admin=True)).link


def _usable_invites() -> QuerySet[SiteInvite]:
    return SiteInvite.objects.filter(used_at=None, expires_at__gt=timezone.now())
