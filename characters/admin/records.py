from django.contrib import admin

from characters.models import Change, Comment, ExperienceEntry, Hold, LedgerEntry, Spend
from pages.admin import ReadOnlyAdmin


@admin.register(LedgerEntry)
class LedgerEntryAdmin(ReadOnlyAdmin):
    list_display = ["at", "character", "cause", "summary", "by", "struck"]
    list_filter = ["struck", "at"]
    list_select_related = ["character", "by"]
    search_fields = ["character__name", "cause"]


@admin.register(Hold)
class HoldAdmin(ReadOnlyAdmin):
    list_display = ["character", "key", "lapses_at"]
    list_filter = ["lapses_at"]
    list_select_related = ["character"]
    search_fields = ["character__name", "key"]


@admin.register(ExperienceEntry)
class ExperienceEntryAdmin(ReadOnlyAdmin):
    list_display = ["at", "character", "amount", "balance", "reason", "by"]
    list_filter = ["at"]
    list_select_related = ["character", "by"]
    search_fields = ["character__name", "reason"]


@admin.register(Spend)
class SpendAdmin(ReadOnlyAdmin):
    list_display = ["at", "character", "__str__", "cost", "state", "decided_by"]
    list_filter = ["state", "at"]
    list_select_related = ["character", "decided_by"]
    search_fields = ["character__name", "name"]


@admin.register(Comment)
class CommentAdmin(ReadOnlyAdmin):
    list_display = ["at", "character", "by", "stage"]
    list_filter = ["stage", "at"]
    list_select_related = ["character", "by"]
    search_fields = ["character__name", "text"]


@admin.register(Change)
class ChangeAdmin(ReadOnlyAdmin):
    list_display = ["at", "character", "what", "before", "after", "by"]
    list_filter = ["at"]
    list_select_related = ["character", "by"]
    search_fields = ["character__name", "what"]
