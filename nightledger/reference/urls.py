from django.urls import path

from campaigns.gate import member_view
from nightledger.reference import views

app_name = "reference"
urlpatterns = [
    path("rules/", views.shelf, name="rules"),
    path("rules/<slug:key>/", views.rulebook, name="rulebook"),
    path("calculator/", views.calculator, name="calculator"),
    path("c/<int:campaign_id>/rules/", member_view(views.campaign_rules), name="campaign_rules"),
]
