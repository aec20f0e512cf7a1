from django.urls import path

from nightledger.overview import views

app_name = "overview"
urlpatterns = [
    path("", views.home, name="home"),
    path("desk/", views.desk, name="desk"),
    path("c/<int:campaign_id>/", views.campaign_home, name="campaign"),
]
