"""The addresses in every page's header, worked out once."""

from functools import cache

from django.urls import reverse

HEADER_ROUTES = {
    "home": "overview:home",
    "desk": "overview:desk",
    "rules": "reference:rules",
    "calculator": "reference:calculator",
    "notices": "accounts:notices",
    "bell": "accounts:bell",
    "account": "accounts:settings",
    "admin": "admin:index",
    "sign_in": "account_login",
    "sign_out": "account_logout",
}


@cache
def header_links() -> dict[str, str]:
    return {key: reverse(route) for key, route in HEADER_ROUTES.items()}


def rule_url(ruleset: str, rule: str) -> str:
    return f"/rules/{ruleset}/#{rule}"
