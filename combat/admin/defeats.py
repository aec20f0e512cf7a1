from django.contrib import admin

from combat.models import Death, Defeat, Offer
from pages.admin import ReadOnlyAdmin


@admin.register(Defeat)
class DefeatAdmin(ReadOnlyAdmin):
    list_display = ["loser", "victor", "campaign", "stakes", "turn", "ending", "opened_at"]
    list_filter = ["ending", "turn", "stakes"]
    list_select_related = ["loser", "victor", "campaign"]
    search_fields = ["loser__name", "victor__name", "campaign__name"]


@admin.register(Offer)
class OfferAdmin(ReadOnlyAdmin):
    list_display = ["defeat", "by", "counter", "state", "at"]
    list_filter = ["state", "counter"]
    list_select_related = ["defeat__loser", "by"]
    search_fields = ["defeat__loser__name", "by__name"]


@admin.register(Death)
class DeathAdmin(ReadOnlyAdmin):
    list_display = ["character", "campaign", "grounds", "approver", "at", "appealed_at", "reversed_at"]
    list_filter = ["grounds", "approver_had_stake", ("reversed_at", admin.EmptyFieldListFilter)]
    list_select_related = ["character", "campaign", "approver"]
    search_fields = ["character__name", "approver__name", "campaign__name"]
