from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.functional import cached_property

MOST_COUNTED = 10_000


class CappedPaginator(Paginator):
    """Counting a million log entries takes longer than showing them. Filters and search reach the rest."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return rows.order_by().values("pk")[:MOST_COUNTED].count()


class LargeTableAdmin(admin.ModelAdmin):
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 25


class ReadOnlyAdmin(LargeTableAdmin):
    """For records of play, which change only through the game's own actions."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class CorrectableAdmin(ReadOnlyAdmin):
    """For rows that only the site makes, but whose `correctable` fields an admin may mend."""

    correctable: tuple[str, ...] = ()

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_change_permission(self, request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [field.name for field in self.opts.fields if field.editable and field.name not in self.correctable]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # Saving every field would undo whatever the game wrote since this row was read.
        obj.save(update_fields=form.changed_data)
