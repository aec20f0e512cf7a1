"""Sheets. What the rules read, or what says whose consent a death needs, changes only on the site."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from characters.models import Character, Feature
from pages.admin import LargeTableAdmin


@admin.register(Character)
class CharacterAdmin(LargeTableAdmin):
    list_display = ["name", "campaign", "player", "species", "stage", "hidden", "died_at"]
    list_filter = ["stage", "hidden", "defeated", ("died_at", admin.EmptyFieldListFilter), "campaign__ruleset"]
    list_select_related = ["campaign", "player"]
    search_fields = ["name", "player__name", "campaign__name"]
    ordering = ["-id"]
    readonly_fields = [
        "campaign",
        "player",
        "former_player",
        "species",
        "stage",
        "hidden",
        "traits",
        "flags",
        "weapons",
        "experience",
        "defeated",
        "died_at",
        "created_at",
    ]
    fields = ["name", "concept", "description", "notes", "storyteller_notes", *readonly_fields]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Character | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.died_at)

    def has_delete_permission(self, request: HttpRequest, obj: Character | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Character, form: Any, change: bool) -> None:
        # A whole save could put back wounds, or a life, that changed since the row was read.
        Character.objects.filter(pk=obj.pk, died_at=None).update(
            **{name: getattr(obj, name) for name in form.changed_data}
        )


@admin.register(Feature)
class FeatureAdmin(LargeTableAdmin):
    list_display = ["name", "kind", "dots", "character"]
    list_filter = ["kind"]
    list_select_related = ["character"]
    search_fields = ["name", "character__name"]
    autocomplete_fields = ["character"]
    actions = None  # deleting in bulk would pass over the check below

    def has_change_permission(self, request: HttpRequest, obj: Feature | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.character.died_at)

    def has_delete_permission(self, request: HttpRequest, obj: Feature | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.character.died_at)

    def get_field_queryset(self, db: Any, db_field: Any, request: Any) -> QuerySet[Character]:
        return Character.objects.filter(died_at=None)
