"""Fits allauth to the site: who may sign up, and how mail is sent."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialApp
from django.conf import settings
from django.http import Http404, HttpRequest
from django.urls import reverse

from accounts import mail, signup


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password do not match.",
        "email_password_mismatch": "That email address and password do not match.",
        "username_taken": "Somebody here already has that name.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return signup.is_open_to(request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        message = self.render_mail(template_prefix, email, {"site": settings.SITE_URL, **context})
        mail.queue(email, message.subject, message.body)

    def get_reset_password_from_key_url(self, key: str) -> str:
        """Built on the site's own address, never on the Host header of whoever asked."""
        return settings.SITE_URL + reverse("account_reset_password_from_key", args=key.split("-", 1))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:settings")


class DiscordAdapter(DefaultSocialAccountAdapter):
    def get_app(self, request: HttpRequest, provider: str, client_id: str | None = None) -> SocialApp:
        try:
            return super().get_app(request, provider, client_id)
        except SocialApp.DoesNotExist:
            raise Http404("This site has no keys for Discord.") from None

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: SocialAccount) -> str:
        return reverse("accounts:settings")
