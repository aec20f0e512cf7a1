from django.urls import path

from characters.urls.sheets import ALL, ONE
from characters.views import exporting, importing

urlpatterns = [
    path(f"{ALL}import/", importing.upload, name="import"),
    path(f"{ALL}import/confirm/", importing.confirm, name="confirm_import"),
    path(f"{ALL}import/template.csv", exporting.roster_template, name="roster_template"),
    path(f"{ALL}roster.csv", exporting.roster, name="roster_csv"),
    path(f"{ONE}export/", exporting.character, name="export"),
]
