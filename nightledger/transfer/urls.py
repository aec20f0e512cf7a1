from django.urls import path

from nightledger.transfer import views

app_name = "transfer"
urlpatterns = [
    path("c/<int:campaign_id>/archive/", views.archive, name="archive"),
    path("c/<int:campaign_id>/archive/<int:job_id>/", views.download, name="download"),
    path("restore/", views.restore, name="restore"),
    path("restore/<int:job_id>/", views.restoring, name="restoring"),
    path("account/data/", views.my_data, name="my_data"),
    path("account/data/<int:job_id>/", views.download_my_data, name="download_my_data"),
]
