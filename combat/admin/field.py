from django.contrib import admin

from combat.models import Call, GameSession, SceneObject
from pages.admin import ReadOnlyAdmin


@admin.register(SceneObject)
class SceneObjectAdmin(ReadOnlyAdmin):
    list_display = ["name", "scene", "material", "size", "owner", "condition", "permission"]
    list_filter = ["building", "permission"]
    list_select_related = ["scene", "owner"]
    search_fields = ["name", "material", "scene__title", "owner__name"]


@admin.register(GameSession)
class GameSessionAdmin(ReadOnlyAdmin):
    list_display = ["campaign", "started_at", "started_by", "ended_at", "ended_by"]
    list_filter = [("ended_at", admin.EmptyFieldListFilter)]
    list_select_related = ["campaign", "started_by", "ended_by"]
    search_fields = ["campaign__name", "started_by__name"]


@admin.register(Call)
class CallAdmin(ReadOnlyAdmin):
    list_display = ["by", "campaign", "place", "at", "answered_by", "answered_at"]
    list_filter = [("answered_at", admin.EmptyFieldListFilter)]
    list_select_related = ["by", "campaign", "answered_by"]
    search_fields = ["by__name", "place", "campaign__name"]
