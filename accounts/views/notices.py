from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.notices import mark_read
from pages.paging import paged
from pages.responses import signed_in


@require_safe
@login_required
def listing(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    page = paged(request, user.notices.values("id", "text", "url", "at", "read"), size=30)
    if user.unread or not all(notice["read"] for notice in page):
        mark_read(user)
    return render(request, "accounts/notices.html", {"page": page})


@require_safe
@login_required
def bell(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/bell.html")
