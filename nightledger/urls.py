from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from nightledger.server.health import health

admin.site.site_header = admin.site.site_title = "Nightledger admin"
# Admins sign in where everyone does, under the same limits on guessing.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", include("scenes.urls")),
    path("", include("combat.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.urls")),
    path("", include("nightledger.overview.urls")),
    path("", include("accounts.urls")),
    path("", include("nightledger.search.urls")),
    path("", include("nightledger.reference.urls")),
    path("", include("nightledger.transfer.urls")),
    path("api/v1/", include("nightledger.api.urls")),
    path("accounts/", include("allauth.urls")),
    path("health", health, name="health"),
    path("admin/", admin.site.urls),
]
