"""Building the API's schemas would hold up a restart, so `routes` is imported by the first call that needs it."""

from django.http import HttpRequest, HttpResponseBase
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView, TemplateView


@csrf_exempt  # No call reads the session, so a forged one has nothing to ride on.
def operation(request: HttpRequest) -> HttpResponseBase:
    from nightledger.api import routes

    return routes.serve(request)


app_name = "api"
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api:docs")),
    path("docs", TemplateView.as_view(template_name="api/docs.html"), name="docs"),
    re_path(r"", operation),
]
