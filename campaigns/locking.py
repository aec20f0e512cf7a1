"""One lock for all play in a campaign.

A character can be in two scenes while an ST's role changes in a third request. With a single lock there is no order
to get wrong, and an action is over in milliseconds, so even a large table never notices the queue.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, models, transaction
from django.db.models import QuerySet

from campaigns.models import Campaign, Member
from pages.prepared import prepared
from rules.explanation import Refused

Action = TypeVar("Action", bound=Callable[..., Any])

_held: ContextVar[int | None] = ContextVar("campaign_lock", default=None)


@contextmanager
def locked(campaign_id: int) -> Iterator[None]:
    """A transaction that holds the campaign's lock. What is read inside it is current until it ends."""
    with transaction.atomic():
        # SQLite has no row locks, and needs none: its transactions begin by taking the write lock.
        if _held.get() != campaign_id and connection.features.has_select_for_update:
            _lock(campaign_id)
        token = _held.set(campaign_id)
        try:
            yield
        finally:
            _held.reset(token)


@prepared
def _lock(campaign_id: int) -> QuerySet[Campaign, int]:
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).values_list("pk", flat=True)


def action(function: Action) -> Action:
    """Make `function(actor, *, ...)` all or nothing, under the campaign's lock, for an active member.

    Views take the lock before they load anything. For a caller that did not, the arguments are read again.
    """

    @wraps(function)
    def act(actor: Member, **arguments: Any) -> Any:
        stale = _held.get() != actor.campaign_id
        with locked(actor.campaign_id):
            if stale:
                _read_again([actor, *arguments.values()])
            if not actor.is_active:
                raise Refused("You are no longer a member of this campaign.")
            if actor.campaign.archived_at:
                raise Refused("This campaign is archived, so nothing in it can change.")
            return function(actor, **arguments)

    return cast(Action, act)


def _read_again(arguments: list[Any]) -> None:
    for argument in arguments:
        if isinstance(argument, list | tuple):
            _read_again(list(argument))
        elif isinstance(argument, models.Model) and argument.pk:
            try:
                argument.refresh_from_db()
            except ObjectDoesNotExist:
                raise Refused("That is no longer there.") from None
