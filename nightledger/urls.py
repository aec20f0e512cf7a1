from django.contrib import admin
from django.urls import include, path

from nightledger.server.health import health

urlpatterns = [
    path("", include("scenes.urls")),
    path("", include("combat.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.urls")),
    path("", include("nightledger.overview.urls")),
    path("", include("accounts.urls")),
    path("", include("nightledger.reference.urls")),
    path("", include("nightledger.transfer.urls")),
    path("api/v1/", include("nightledger.api.urls")),
    path("accounts/", include("allauth.urls")),
    path("health", health, name="health"),
    path("admin/", admin.site.urls),
]
