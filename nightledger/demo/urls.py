from urllib.parse import urlsplit

from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, resolve
from django.views.decorators.http import require_POST

from accounts.models import User
from nightledger import urls
from pages.responses import way_back


@require_POST
def sign_in(request: HttpRequest, username: str) -> HttpResponse:
    """Stays on the same page where it can, so that one visitor plays every side of a fight."""
    user = get_object_or_404(User, username=username)
    login(request, user)
    back = way_back(request)
    return redirect(back if _can_open(user, urlsplit(back).path) else "/")


def _can_open(user: User, page: str) -> bool:
    """A campaign's page is asked, which changes nothing. Of the others, only these suit anyone."""
    if page.startswith(("/rules/", "/calculator/", "/desk/", "/notices/")):
        return True
    request = HttpRequest()
    request.method, request.path, request.user = "GET", page, user
    try:
        match = resolve(page)
        return "campaign_id" in match.kwargs and match.func(request, **match.kwargs).status_code == 200
    except (Http404, PermissionDenied):
        return False


urlpatterns = [path("demo/sign-in/<str:username>/", sign_in, name="demo_sign_in"), *urls.urlpatterns]
