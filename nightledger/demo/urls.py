from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST

from accounts.models import User
from nightledger import urls


@require_POST
def sign_in(request: HttpRequest, username: str) -> HttpResponse:
    login(request, get_object_or_404(User, username=username))
    return redirect("/")


urlpatterns = [path("demo/sign-in/<str:username>/", sign_in, name="demo_sign_in"), *urls.urlpatterns]
