"""A person has at most one email address, and confirms it before notices go there."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from pages import rates

CONFIRMATION_RATE = "5/hour"


def is_confirmed(user: User) -> bool:
    return EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists()


@transaction.atomic
def change(request: HttpRequest, user: User, email: str) -> None:
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    user.email = email
    user.save(update_fields=["email"])
    ask_to_confirm(request, user)


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    if settings.EMAIL_ENABLED and user.email and not is_confirmed(user):
        rates.limit("confirm email", user.pk, CONFIRMATION_RATE)
        address, _ = EmailAddress.objects.get_or_create(user=user, email=user.email)
        address.set_as_primary()
        address.send_confirmation(request)
