from django.contrib import admin

from nightledger.transfer.models import Job
from pages.admin import ReadOnlyAdmin


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "user", "campaign", "state", "percent", "started_at"]
    list_filter = ["kind", "state"]
    list_select_related = ["user", "campaign"]
    search_fields = ["user__username", "campaign__name"]
    exclude = ["file"]
