from django.urls import include, path

app_name = "combat"
urlpatterns = [
    path("c/<int:campaign_id>/", include("combat.urls.defeats")),
    path("c/<int:campaign_id>/", include("combat.urls.field")),
    path("c/<int:campaign_id>/", include("combat.urls.fights")),
]
