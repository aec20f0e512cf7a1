from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts import signup


@require_safe
def welcome(request: HttpRequest, code: str) -> HttpResponse:
    if not signup.admit_by_site_invite(request, code):
        return render(request, "accounts/spent_invite.html", status=404)
    return redirect("account_signup")
