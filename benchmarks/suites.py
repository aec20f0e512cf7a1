"""What each kind of run measures on one database."""

from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from benchmarks import delivery, load, pages, visits
from benchmarks.figures import Figure, say
from benchmarks.probes import Plan
from benchmarks.servers import Floor, Site
from benchmarks.sizes import LARGE, QUICK, SMALL
from benchmarks.timing import WARM_UP

PARTS = ("pages", "visits", "bulk", "load")
ROUNDS = pages.Rounds(full=25, glance=5, second_look=25)
QUICK_ROUNDS = pages.Rounds(full=11, glance=1, second_look=5)
# The target first, and then a short climb to see how much further the site goes.
RATES = {load.RATE: load.SECONDS, 25: 10, 30: 10, 40: 10, 50: 10}


def quick(floor: Floor, site: Site, every: bool) -> Iterator[Figure]:
    plan = site.run("planning:plan", QUICK, WARM_UP + QUICK_ROUNDS.full)
    with site.serving() as server:
        results = list(pages.measure(floor, [(server, plan)], QUICK_ROUNDS))
        yield from pages.table(results, delivery.measure(floor, server, plan.room, QUICK_ROUNDS.full))
    if every:
        yield from _in_detail(results, plan)


def full(floor: Floor, new_site: Callable[[], Site], parts: Collection[str], every: bool) -> Iterator[Figure]:
    large, small = new_site(), new_site()
    say("Seeding…")
    with ThreadPoolExecutor() as beside:
        planning = beside.submit(large.run, "planning:plan", LARGE, WARM_UP + ROUNDS.full)
        small_plan = small.run("planning:plan", SMALL, WARM_UP + ROUNDS.full)
        crowded = new_site()
        rooms = crowded.run("crowd:gather", load.SCENES) if "load" in parts else []
        plan = planning.result()
    if "load" in parts:
        with crowded.serving() as server:
            yield from load.measure(server, rooms, RATES)
    if "pages" in parts:
        with large.serving() as server, small.serving() as small_server:
            results = list(pages.measure(floor, [(server, plan), (small_server, small_plan)], ROUNDS))
            yield from pages.table(results, delivery.measure(floor, server, plan.room, ROUNDS.full))
        yield from pages.growth(results)
        if every:
            yield from _in_detail(results, plan)
    if "visits" in parts:
        with large.serving() as server:
            yield from visits.weigh(server, plan.long_scene)
        yield visits.restart(large, plan.long_scene)
    if "bulk" in parts:
        yield large.run("bulk:export_memory")
        yield from small.run("bulk:growth")


def _in_detail(results: list[pages.Result], plan: Plan) -> Iterator[Figure]:
    for each in sorted(results, key=lambda each: -each.speed.value / each.speed.target):
        slowdown = f", {each.slowdown.value:.2f} times the small site's" if each.slowdown else ""
        yield replace(each.speed, name=f"  {each.speed.name}", note=each.speed.note + slowdown)
    for route, reason in plan.untimed.items():
        say(f"  No GET of {route} is timed: it {reason}.")
