from django.contrib import admin

from combat.models import Attack, Fight, Fighter
from pages.admin import ReadOnlyAdmin


@admin.register(Fight)
class FightAdmin(ReadOnlyAdmin):
    list_display = ["scene", "campaign", "stakes", "imposed", "round", "ending", "started_at"]
    list_filter = ["ending", "stakes", "imposed"]
    list_select_related = ["scene", "campaign"]
    search_fields = ["scene__title", "campaign__name"]


@admin.register(Fighter)
class FighterAdmin(ReadOnlyAdmin):
    list_display = ["character", "fight", "footing", "agreed_stakes", "agreed_by", "sealed_stakes", "initiative"]
    list_filter = ["footing", "agreed_stakes"]
    list_select_related = ["character", "fight__scene", "agreed_by"]
    search_fields = ["character__name", "fight__scene__title"]


@admin.register(Attack)
class AttackAdmin(ReadOnlyAdmin):
    list_display = ["target", "attacker", "scene", "score", "defence", "result", "answered_by", "at"]
    list_filter = ["result", "returned", ("attacker", admin.EmptyFieldListFilter)]
    list_select_related = ["target", "attacker", "scene", "answered_by"]
    search_fields = ["target__name", "attacker__name", "scene__title"]
