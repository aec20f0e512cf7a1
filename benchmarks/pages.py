"""The table of pages and actions, and what a hundred times the data does to it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.figures import Figure, worst
from benchmarks.probes import Plan, Probe
from benchmarks.servers import Floor, Server
from benchmarks.sizes import GROWTH
from benchmarks.timing import time_probe

MOST_SLOWDOWN = 1.2
DOUBTFUL = 0.9  # of a target


@dataclass(frozen=True)
class Rounds:
    """The hundreds of reads that share a row get a glance. One that comes near a target is then timed afresh."""

    full: int
    glance: int
    second_look: int


@dataclass(frozen=True)
class Result:
    probe: Probe
    speed: Figure
    slowdown: Figure | None
    more_queries: int

    @property
    def is_doubtful(self) -> bool:
        return any(each and each.value > each.target * DOUBTFUL for each in (self.speed, self.slowdown))


def measure(floor: Floor, sites: Sequence[tuple[Server, Plan]], rounds: Rounds) -> Iterator[Result]:
    """`sites` is the large one, and maybe the small."""
    for probes in zip(*(plan.probes for _, plan in sites), strict=True):
        twins = [(server, probe) for (server, _), probe in zip(sites, probes, strict=True)]
        glanced = bool(probes[0].row) and probes[0].is_read
        result = _time(floor, twins, rounds.glance if glanced else rounds.full)
        yield _time(floor, twins, rounds.second_look) if glanced and result.is_doubtful else result


def table(results: Sequence[Result], *more: Figure) -> list[Figure]:
    shared = defaultdict(list)
    for each in results:
        shared[each.probe.row].append(each.speed)
    return [*shared.pop(""), *more, *(worst(figures, row) for row, figures in shared.items())]


def growth(results: Sequence[Result]) -> list[Figure]:
    changed = [each.probe.name for each in results if each.more_queries]
    return [
        worst((each.slowdown for each in results if each.slowdown), f"Slowdown with {GROWTH} times the data"),
        Figure(f"Query counts that change with {GROWTH} times the data", len(changed), 0, "pages", ", ".join(changed)),
    ]


def _time(floor: Floor, twins: list[tuple[Server, Probe]], rounds: int) -> Result:
    probe = twins[0][1]
    large, *small = time_probe(floor, twins, rounds)
    speed = large.figure(probe.name, probe.target, f", {probe.queries} queries")
    if not small:
        return Result(probe, speed, None, 0)
    slowdown = Figure(probe.name, median(large.seconds) / median(small[0].seconds), MOST_SLOWDOWN, "times")
    return Result(probe, speed, slowdown, probe.queries - twins[1][1].queries)
