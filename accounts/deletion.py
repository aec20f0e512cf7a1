"""Deleting an account. Apps that hold a person's details register here to refuse, or to forget them."""

from collections.abc import Callable

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts import mail
from accounts.models import User
from live import hub
from rules.explanation import Refused

_hooks: list[Callable[[User], None]] = []


def register(hook: Callable[[User], None]) -> None:
    """Calls `hook` just before a user is deleted, in the same transaction. It may raise `Refused`."""
    if hook not in _hooks:
        _hooks.append(hook)


@transaction.atomic
def delete_account(user: User) -> None:
    if user.is_superuser:
        admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk").select_for_update(no_key=True)
        if list(admins) == [user]:
            raise Refused("This is the site's only admin. Make somebody else an admin first.")
    for hook in _hooks:
        hook(user)
    mail.forget(user.email)
    LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)).delete()
    hub.recheck(user.pk)
    user.delete()
