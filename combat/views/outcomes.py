"""Showing what came of a move or a blow."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse

from characters.models import Character
from characters.queries.health import Health
from combat.queries.defeats import open_defeat_of
from pages.dialogs import show_dialog
from pages.responses import Detour
from rules.explanation import Refused


def show_outcome(
    request: HttpRequest, title: str, detail: Mapping[str, Any], health: Health | None = None
) -> HttpResponse:
    """What an action did, left open until it has been read. Not a 200, which would leave its request key unspent."""
    context = {"title": title, "detail": detail, "health": health}
    response = show_dialog(request, "combat/moves/outcome.html", context, HTTPStatus.CREATED)
    response["HX-Trigger"] = "changed"
    return response


@contextmanager
def offering_coup_de_grace(target: Character) -> Iterator[None]:
    """A blow that is refused because it would kill leads to the defeat, where a coup de grâce is declared."""
    try:
        yield
    except Refused as refusal:
        if refusal.offers == "coup_de_grace" and (defeat := open_defeat_of(target)):
            raise Detour(refusal, defeat.get_absolute_url(), "Go to the defeat") from None
        raise
