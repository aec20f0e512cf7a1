"""Reading what an address or a button sends, where there is no form to put a message on."""

from django.http import HttpRequest

LONGEST_NUMBER = 18  # digits that every database's integers hold
LONGEST_SEARCH = 100


def whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) <= LONGEST_NUMBER else None


def asked_for(request: HttpRequest, name: str) -> int | None:
    return whole_number(request.GET.get(name, ""))


def searched_for(request: HttpRequest, name: str = "q") -> str:
    return request.GET.get(name, "").strip()[:LONGEST_SEARCH]
