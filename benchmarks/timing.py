"""Times probes in turn with the floor, so that whatever slows the machine slows both."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import cycle
from statistics import median

from benchmarks.client import Client
from benchmarks.figures import Figure
from benchmarks.probes import Probe
from benchmarks.servers import Floor, Server

WARM_UP = 1  # rounds that are not counted


@dataclass
class Timing:
    seconds: list[float] = field(default_factory=list)
    floors: list[float] = field(default_factory=list)

    def figure(self, name: str, target: float, note: str = "") -> Figure:
        ours, floor = median(self.seconds), median(self.floors)
        return Figure(name, ours / floor, target, note=f"{ours * 1000:.1f} ms, floor {floor * 1000:.1f} ms{note}")


def interleave(floor: Floor, steps: Sequence[Callable[[], float]], rounds: int) -> list[Timing]:
    """Each step returns how long it took."""
    timings = [Timing() for _ in steps]
    with closing(Client(floor.port)) as client:
        for number in range(WARM_UP + rounds):
            for step, timing in zip(steps, timings, strict=True):
                bare, ours = client.send(floor.page).seconds, step()
                if number >= WARM_UP:
                    timing.floors.append(bare)
                    timing.seconds.append(ours)
    return timings


def time_probe(floor: Floor, twins: Sequence[tuple[Server, Probe]], rounds: int) -> list[Timing]:
    """Times the same probe on each site. A write is timed as often as it has calls."""
    with ExitStack() as clients:
        steps = [_step(clients.enter_context(closing(Client(server.port))), probe) for server, probe in twins]
        probe = twins[0][1]
        return interleave(floor, steps, rounds if probe.is_read else len(probe.calls) - WARM_UP)


def _step(client: Client, probe: Probe) -> Callable[[], float]:
    calls: Iterator = cycle(probe.calls)
    return lambda: client.send(next(calls)).seconds
