from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from accounts.deletion import delete_account
from accounts.models import Notice, RequestKey, SiteInvite, SiteSettings, Token, User
from pages.admin import ReadOnlyAdmin
from rules.explanation import Refused


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):
    list_display = ["username", "email", "is_active", "is_superuser", "date_joined", "last_login"]
    list_filter = ["is_active", "is_staff", "is_superuser"]
    list_per_page = 25
    search_fields = ["username", "email"]
    readonly_fields = ["last_login", "date_joined"]
    actions = ["issue_reset_link"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "last_login", "date_joined"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]

    @admin.action(description="Issue a link to reset the password", permissions=["change"])
    def issue_reset_link(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
            link = get_adapter().get_reset_password_from_key_url(key)
            text = format_html("Give this to {} alone. It works once, within three days: <code>{}</code>", user, link)
            self.message_user(request, text)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        """Deleting in bulk would skip the campaigns' say."""
        return {name: action for name, action in super().get_actions(request).items() if name != "delete_selected"}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list[str], dict, set[str], list[str]]:
        """Notices and the like are read-only here, but go with their owner."""
        return [f"{user}, with their notices and tokens" for user in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, extra_context)
        except Refused as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
            return redirect("admin:accounts_user_change", object_id)


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin):
    list_display = ["__str__", "sign_up"]
    list_editable = ["sign_up"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        SiteSettings.objects.get_or_create()
        return super().changelist_view(request, extra_context)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(SiteInvite)
class SiteInviteAdmin(admin.ModelAdmin):
    list_display = ["note", "link", "expires_at", "used_at"]
    list_filter = [("used_at", admin.EmptyFieldListFilter)]
    search_fields = ["note"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SiteInvite]:
        return super().get_queryset(request).filter(makes_admin=False)


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    list_display = ["name", "user", "can_write", "created_at", "last_used_at"]
    list_filter = ["can_write"]
    search_fields = ["name", "user__username"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Deleting a token revokes it."""
        return admin.ModelAdmin.has_delete_permission(self, request, obj)


@admin.register(Notice)
class NoticeAdmin(ReadOnlyAdmin):
    list_display = ["text", "user", "kind", "at", "read", "mailed_at"]
    list_filter = ["kind", "read"]
    search_fields = ["=user__username"]


@admin.register(RequestKey)
class RequestKeyAdmin(ReadOnlyAdmin):
    list_display = ["key", "user", "at"]
    search_fields = ["=key", "=user__username"]
