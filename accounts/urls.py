from django.urls import path

from accounts.views import entrance

app_name = "accounts"
urlpatterns = [
    path("welcome/<slug:code>/", entrance.welcome, name="welcome"),
]
