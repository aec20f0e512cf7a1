from typing import Any

from allauth.socialaccount.adapter import get_adapter
from django.conf import settings
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import addresses, deletion, forms
from accounts.models import Kind, User
from pages.dialogs import dialog
from pages.responses import done, refuse, signed_in
from rules.explanation import Refused


@require_safe
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    context = {
        "mail_is_on": settings.EMAIL_ENABLED,
        "confirmed": addresses.is_confirmed(user),
        "mailed": [kind.label for kind in Kind if kind not in user.unmailed_kinds],
        "has_discord": bool(get_adapter().list_apps(request)),
    }
    return render(request, "accounts/settings.html", context)


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    # A copy, since a form changes its instance even when it then fails, and the header shows the request's.
    user = User.objects.get(pk=signed_in(request).pk)

    def save(data: dict[str, Any]) -> HttpResponse:
        user.save(update_fields=data)
        return done(request, "Saved.", to=reverse("accounts:settings"))

    return dialog(request, forms.Profile, save, title="Name and time zone", submit="Save", instance=user)


@login_required
def email(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)

    def save(data: dict[str, Any]) -> None:
        addresses.change(request, user, data["email"])

    return dialog(request, forms.Email, save, title="Email", submit="Save", user=user, initial={"email": user.email})


@require_POST
@login_required
def confirm_email(request: HttpRequest) -> HttpResponse:
    try:
        addresses.ask_to_confirm(request, signed_in(request))
    except Refused as refusal:
        return refuse(request, refusal)
    return done(request, "Open the link in the mail to confirm your address.")


@login_required
def mailed_kinds(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)

    def save(data: dict[str, Any]) -> None:
        user.unmailed_kinds = [kind for kind in Kind.values if kind not in data["kinds"]]
        user.save(update_fields=["unmailed_kinds"])

    return dialog(
        request,
        forms.MailedKinds,
        save,
        title="Notices by email",
        intro="Every notice shows on the site. One that you have not read there within two minutes can be mailed too.",
        submit="Save",
        initial={"kinds": [kind for kind in Kind.values if kind not in user.unmailed_kinds]},
    )


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)

    def act(data: dict[str, Any]) -> HttpResponse:
        deletion.delete_account(user)
        logout(request)
        return done(request, "Your account is deleted.", to="/")

    return dialog(
        request,
        forms.WithPassword,
        act,
        title="Delete your account",
        intro="Your name, email, password, notices and tokens go for good. Your characters and what you posted stay in "
        "their campaigns, without your name, so that other people's stories stay whole. This cannot be undone.",
        submit="Delete my account",
        danger=True,
        user=user,
    )
