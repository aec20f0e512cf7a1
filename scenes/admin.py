"""Who was seated, who agreed to what and what was said all bear on a death, so none of it can be changed here."""

from django.contrib import admin

from pages.admin import CorrectableAdmin, ReadOnlyAdmin
from scenes.models import Bookmark, Entry, Part, Report, Revision, Scene, Seat


@admin.register(Scene)
class SceneAdmin(CorrectableAdmin):
    correctable = ("title", "place", "starts_at", "content_notes")
    list_display = ["title", "campaign", "place", "private", "paused", "opened_at", "closed_at"]
    list_filter = ["private", "paused", "standing_stakes", ("closed_at", admin.EmptyFieldListFilter)]
    list_select_related = ["campaign"]
    search_fields = ["title", "place", "campaign__name"]
    ordering = ["-id"]


@admin.register(Part)
class PartAdmin(ReadOnlyAdmin):
    list_display = ["character", "scene", "agreed_stakes", "left"]
    list_filter = ["left", "agreed_stakes"]
    list_select_related = ["character", "scene"]
    search_fields = ["character__name", "scene__title"]


@admin.register(Seat)
class SeatAdmin(ReadOnlyAdmin):
    list_display = ["storyteller", "scene", "acted_at"]
    list_filter = ["acted_at"]
    list_select_related = ["storyteller", "scene"]
    search_fields = ["storyteller__name", "scene__title"]


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "scene", "seq", "kind", "author", "audience", "at"]
    list_filter = ["kind", "audience", "edited", "deleted", "struck", "typed_in"]
    list_select_related = ["scene", "author"]
    search_fields = ["text", "scene__title", "author__name"]


@admin.register(Revision)
class RevisionAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "entry", "replaced_by", "replaced_at"]
    list_filter = ["replaced_at"]
    list_select_related = ["entry", "replaced_by"]
    search_fields = ["text", "replaced_by__name"]
    ordering = ["-id"]


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ["scene", "by", "at", "resolved_by", "resolved_at"]
    list_filter = [("resolved_at", admin.EmptyFieldListFilter), "at"]
    list_select_related = ["scene", "by", "resolved_by"]
    search_fields = ["text", "scene__title", "by__name"]


@admin.register(Bookmark)
class BookmarkAdmin(ReadOnlyAdmin):
    list_display = ["member", "scene", "seq"]
    list_select_related = ["member", "scene"]
    search_fields = ["member__name", "scene__title"]
