"""A read of every route in the URL configuration, so that a new page is timed without being listed here."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.contrib import admin
from django.urls import URLPattern, URLResolver, get_resolver, reverse

from benchmarks.probes import Call, Person, Probe
from benchmarks.seeded.community import signed_in
from benchmarks.seeded.rehearsal import Rehearsal, read, rehearse
from benchmarks.seeded.stage import Setting
from nightledger.api import routes as api

OTHERS = "Every other page, fragment and API call"
ADMIN_LISTS = "Every admin list"
ADMIN_TARGET = 10
# Each reads a whole log, roster or ledger, so `bulk` measures how its time grows.
BULK = {"scenes:markdown", "scenes:html", "characters:roster_csv", "combat:undo"}
# The pages that differ most between the games. Any other is timed in the first game that has it.
IN_EVERY_GAME = {"scenes:scene", "characters:sheet", "reference:rulebook", "reference:campaign_rules", "combat:field"}
BOTH = ("player", "ST")  # Other people are tried only where these cannot go.
ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str

    def call(self, person: Person, setting: Setting) -> Call | None:
        if not setting.ids.keys() >= set(ARGUMENT.findall(self.pattern)):
            return None
        path = ARGUMENT.sub(lambda found: str(setting.ids[found[1]]), self.pattern)
        return person.api(path) if path.startswith(f"/{api.ROOT}") else person.get(path)


def every_route(games: dict[str, list[Setting]], untimed: dict[str, str]) -> Iterator[Probe]:
    """Each that answers a GET, as the first person in each role to whom it does. The rest go in `untimed`."""
    for route in dict.fromkeys([*_routes(get_resolver().url_patterns), *_routes(api.urlpatterns)]):
        statuses: set[int] = set()
        if route.name in BULK:
            continue
        for game, settings in games.items():
            if 200 not in statuses or route.name in IN_EVERY_GAME:
                for role, (call, result) in _visits(route, settings, statuses).items():
                    yield read(f"{route.name} ({game}, {role})", call, row=OTHERS, result=result)
        if 200 not in statuses:
            untimed[route.name] = _why_not(statuses)


def admin_lists(person: Person) -> Iterator[Probe]:
    yield read("admin: index", person.get(reverse("admin:index")), ADMIN_TARGET, ADMIN_LISTS)
    for model in admin.site._registry:
        call = person.get(reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"))
        if (result := rehearse(call)).status == 200:  # A list of one row may lead straight to it.
            yield read(f"admin: {model._meta.label}", call, ADMIN_TARGET, ADMIN_LISTS, result)


def _why_not(statuses: set[int]) -> str:
    if 405 in statuses:
        return "takes only writes"
    return f"answers only {sorted(statuses)}" if statuses else "needs an argument that nothing seeded has"


def _visits(route: Route, settings: list[Setting], statuses: set[int]) -> dict[str, tuple[Call, Rehearsal]]:
    found: dict[str, tuple[Call, Rehearsal]] = {}
    for setting in settings:
        for role, member in setting.people.items():
            call = route.call(signed_in(member) if member else Person(""), setting)
            if call is None or role in found or (found and role not in BOTH):
                continue
            result = rehearse(call)
            statuses.add(result.status)
            if result.status == 200:
                found[role] = call, result
            elif result.status == 405:
                return found
    return found


def _routes(patterns: Iterable[URLPattern | URLResolver], prefix: str = "/", space: str = "") -> Iterator[Route]:
    for each in patterns:
        pattern = f"{prefix}{each.pattern}"
        if isinstance(each, URLPattern):
            yield Route(f"{space}{each.name or pattern}", pattern)
        elif each.namespace != "admin":
            yield from _routes(each.url_patterns, pattern, f"{each.namespace}:" if each.namespace else space)
