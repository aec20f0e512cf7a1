from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import forms, tokens
from pages.dialogs import dialog, show_dialog
from pages.forms import Confirm
from pages.responses import done, signed_in


@require_safe
@login_required
def listing(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/tokens.html", {"tokens": signed_in(request).tokens.order_by("-pk")})


@never_cache
@login_required
def new(request: HttpRequest) -> HttpResponse:
    def issue(data: dict[str, Any]) -> HttpResponse:
        secret = tokens.issue(signed_in(request), data["name"], can_write=data["can_write"])
        return show_dialog(request, "accounts/new_token.html", {"secret": secret})

    return dialog(request, forms.NewToken, issue, title="New token", submit="Make the token")


@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(signed_in(request).tokens, pk=token_id)

    def act(data: dict[str, Any]) -> HttpResponse:
        token.delete()
        return done(request, "The token is revoked.")

    intro = f"Whatever uses “{token.name}” stops working at once."
    return dialog(request, Confirm, act, title="Revoke this token", intro=intro, submit="Revoke it", danger=True)
