"""Roles, the death policy and the clock decide who may die and when, so they change only on the site's own pages."""

from django.contrib import admin

from campaigns import models
from pages.admin import CorrectableAdmin, LargeTableAdmin, ReadOnlyAdmin


@admin.register(models.Campaign)
class CampaignAdmin(CorrectableAdmin):
    correctable = ("name", "description", "archived_at")
    list_display = ["name", "ruleset", "death_policy", "clock_mode", "created_at", "archived_at"]
    list_filter = ["ruleset", "death_policy", ("archived_at", admin.EmptyFieldListFilter)]
    search_fields = ["name"]
    ordering = ["name"]


@admin.register(models.Member)
class MemberAdmin(ReadOnlyAdmin):
    list_display = ["name", "campaign", "user", "role", "standing", "joined_at"]
    list_filter = ["role", "standing"]
    list_select_related = ["campaign", "user"]
    search_fields = ["name", "campaign__name", "user__email"]
    ordering = ["-id"]
    exclude = ["lines", "veils"]  # promised never to be shown with a name


@admin.register(models.Invite)
class InviteAdmin(CorrectableAdmin):
    correctable = ("expires_at", "revoked")
    list_display = ["campaign", "role", "by", "uses", "expires_at", "revoked"]
    list_filter = ["role", "revoked", "expires_at"]
    list_select_related = ["campaign", "by"]
    search_fields = ["campaign__name", "by__name"]
    view_on_site = False  # the link would let an admin in as a storyteller


@admin.register(models.ClockSpan)
class ClockSpanAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "campaign", "span"]
    list_select_related = ["campaign"]
    search_fields = ["campaign__name"]


@admin.register(models.Ruling)
class RulingAdmin(ReadOnlyAdmin):
    list_display = ["text", "kind", "by", "campaign", "at"]
    list_filter = ["at"]
    list_select_related = ["campaign", "by"]
    search_fields = ["text", "reason", "=kind", "campaign__name"]


@admin.register(models.Weapon)
class WeaponAdmin(CorrectableAdmin):
    correctable = ("name",)
    list_display = ["name", "campaign", "summary", "hazard", "innate"]
    list_filter = ["hazard", "innate", "campaign__ruleset"]
    list_select_related = ["campaign"]
    search_fields = ["name", "campaign__name"]


@admin.register(models.CustomInjury)
class CustomInjuryAdmin(CorrectableAdmin):
    correctable = ("name", "description")
    list_display = ["name", "campaign", "tags", "penalty"]
    list_filter = ["campaign__ruleset"]
    list_select_related = ["campaign"]
    search_fields = ["name", "campaign__name"]


@admin.register(models.Announcement)
class AnnouncementAdmin(LargeTableAdmin):
    list_display = ["title", "campaign", "by", "at"]
    list_filter = ["at"]
    search_fields = ["title", "text", "campaign__name"]
    autocomplete_fields = ["campaign", "by"]


@admin.register(models.LorePage)
class LorePageAdmin(LargeTableAdmin):
    list_display = ["title", "campaign", "storytellers_only", "edited_by", "edited_at"]
    list_filter = ["storytellers_only", "edited_at"]
    search_fields = ["title", "text", "campaign__name"]
    autocomplete_fields = ["campaign", "edited_by"]


@admin.register(models.Webhook)
class WebhookAdmin(CorrectableAdmin):
    correctable = ("stopped",)
    list_display = ["campaign", "channel", "stopped", "delivered_at", "next_try_at"]
    list_filter = ["channel", "stopped"]
    list_select_related = ["campaign"]
    search_fields = ["campaign__name"]


@admin.register(models.Delivery)
class DeliveryAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "webhook", "at", "attempts", "error", "given_up"]
    list_filter = ["given_up", "webhook__channel"]
    list_select_related = ["webhook__campaign"]
    search_fields = ["webhook__campaign__name", "error"]
