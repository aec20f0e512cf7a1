"""Thousands of open scene pages on loopback, while their players act at a steady rate."""

import asyncio
import gc
import json
import random
import re
import resource
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from statistics import quantiles

import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.client import Client, Reply
from benchmarks.delivery import catch_up, socket_of
from benchmarks.figures import Figure
from benchmarks.probes import Call, Person, Room
from benchmarks.servers import Server

SCENES = 250
RATE = 20  # actions a second
SECONDS = 60
TARGET_MS = 250
MOST_MEGABYTES = 500
CONNECTIONS = 64
GRACE_SECONDS = 20  # An update that has not come by then is lost.
MARK = re.compile(r"deed\d+x")


@dataclass
class Viewer:
    room: Room
    person: Person
    cursor: int = 0
    held: dict[str, float] = field(default_factory=dict)  # when each action's HTML arrived
    stirred: asyncio.Event = field(default_factory=asyncio.Event)
    wants_panels: bool = False
    wounds: int = 0  # A wound has no words of its own, so it is known by its number.


class Crowd:
    def __init__(self, server: Server, rooms: list[Room]) -> None:
        self.server, self.rooms = server, rooms
        self.viewers = {room.scene_id: [Viewer(room, person) for person, _ in room.players] for room in rooms}
        self.chance, self.deeds = random.Random(7), 0
        self.wounds: Counter[int] = Counter()
        self.peak_bytes = 0
        self.local = threading.local()
        self.senders = ThreadPoolExecutor(CONNECTIONS)

    async def run(self, rates: dict[int, int]) -> list[Figure]:
        """`rates` gives the seconds to keep up each. It stops after the first that the site cannot."""
        everyone = [viewer for viewers in self.viewers.values() for viewer in viewers]
        figures = []
        async with AsyncExitStack() as sockets, asyncio.TaskGroup() as pages:
            tasks = []
            for viewer in everyone:
                socket = await sockets.enter_async_context(
                    connect(**socket_of(self.server, viewer.room, viewer.person))
                )
                await self._fetch(viewer)
                tasks += [pages.create_task(self._listen(viewer, socket)), pages.create_task(self._follow(viewer))]
            gc.freeze()  # A pause to walk these thousands of sockets would be counted against the server.
            for rate, seconds in rates.items():
                figures += await self._play(rate, seconds, f"{len(everyone):,} players, {rate} actions a second")
                if not all(each.is_met for each in figures):
                    break
            for task in tasks:
                task.cancel()
        self.senders.shutdown()
        return figures

    async def _play(self, rate: int, seconds: int, name: str) -> list[Figure]:
        due: list[tuple[Viewer, str, float]] = []
        kinds: Counter[str] = Counter()
        process, started = psutil.Process(self.server.pid), time.perf_counter()
        process.cpu_percent()
        async with asyncio.TaskGroup() as actions:
            for number in range(rate * seconds):
                # Timed from when it was due, so that a backlog in this process hides none in the server.
                at = started + number / rate
                await asyncio.sleep(at - time.perf_counter())
                room, mark, kind, call = self._deed()
                kinds[kind] += 1
                actions.create_task(self._send(call))
                due += [(viewer, mark, at) for viewer in self.viewers[room.scene_id]]
                if number % rate == 0:
                    self.peak_bytes = max(self.peak_bytes, process.memory_info().rss)
        busy = process.cpu_percent()
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE_SECONDS):
                while not all(mark in viewer.held for viewer, mark, _ in due):
                    await asyncio.sleep(0.1)
        waits = [(viewer.held[mark] - at) * 1000 for viewer, mark, at in due if mark in viewer.held]
        cuts = quantiles(waits, n=100)
        spread = f"median {cuts[49]:.0f} ms, 99% {cuts[98]:.0f} ms, server at {busy:.0f}% of a core"
        return [
            Figure(f"{name}: 95% of updates within", cuts[94], TARGET_MS, "ms", spread),
            Figure(f"{name}: lost", len(due) - len(waits), 0, "updates", f"of {len(due):,}, from {dict(kinds)}"),
            Figure(f"{name}: server's memory", self.peak_bytes / 2**20, MOST_MEGABYTES, "MB"),
        ]

    def _deed(self) -> tuple[Room, str, str, Call]:
        """One in ten is a wound, which redraws every viewer's panels."""
        self.deeds += 1
        room, mark = self.chance.choice(self.rooms), f"deed{self.deeds}x"
        person, voice = self.chance.choice(room.players)
        [kind] = self.chance.choices(["posts", "rolls", "wounds"], [6, 3, 1])
        text = f"He looks down the street, {mark}, and says *nothing* for a long moment. " * 3
        if kind == "wounds":
            call = person.post(f"{room.path}cast/{voice}/moves/hit/", type="bashing", successes=2)
            self.wounds[room.scene_id] += 1
            return room, f"wound{self.wounds[room.scene_id]}", kind, call.expecting(status=201)
        roll = "\n/roll strength + brawl" * (kind == "rolls")
        return room, mark, kind, person.post(f"{room.path}post/", voice=voice, text=text + roll)

    async def _listen(self, viewer: Viewer, socket: ClientConnection) -> None:
        async for word in socket:
            viewer.wants_panels |= word == "user"
            viewer.stirred.set()

    async def _follow(self, viewer: Viewer) -> None:
        """As the page does: one request at a time, and one more if the socket spoke meanwhile."""
        while await viewer.stirred.wait():
            viewer.stirred.clear()
            await self._fetch(viewer)

    async def _fetch(self, viewer: Viewer) -> None:
        call = catch_up(viewer.room, viewer.person, viewer.cursor, panels=viewer.wants_panels)
        viewer.wants_panels = False
        reply = await self._send(call)
        changes = json.loads(reply.body)
        viewer.cursor = changes["seq"]
        for mark in MARK.findall(changes["entries"]):
            viewer.held.setdefault(mark, reply.received_at)
        for _ in range(changes["entries"].count('class="wound"')):
            viewer.wounds += 1
            viewer.held[f"wound{viewer.wounds}"] = reply.received_at

    async def _send(self, call: Call) -> Reply:
        def send() -> Reply:
            if not hasattr(self.local, "client"):
                self.local.client = Client(self.server.port)
            return self.local.client.send(call)

        return await asyncio.get_running_loop().run_in_executor(self.senders, send)


def measure(server: Server, rooms: list[Room], rates: dict[int, int]) -> list[Figure]:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2 * sum(len(room.players) for room in rooms)), most))
    return asyncio.run(Crowd(server, rooms).run(rates))
