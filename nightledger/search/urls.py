from django.urls import path

from nightledger.search import views

app_name = "search"
urlpatterns = [path("c/<int:campaign_id>/search/", views.search, name="search")]
