"""From sending a post to another viewer holding its HTML."""

import json
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from typing import Any

from websockets.sync.client import connect

from benchmarks.client import HOST, Client
from benchmarks.figures import Figure
from benchmarks.probes import Call, Person, Room
from benchmarks.servers import Floor, Server
from benchmarks.timing import interleave

TARGET = 4


def socket_of(server: Server, room: Room, person: Person) -> dict[str, Any]:
    """How the scene's page opens its socket. Browsers send no pings of their own."""
    return {
        "uri": f"ws://{HOST}:{server.port}/ws/?scene={room.scene_id}",
        "origin": f"http://{HOST}:{server.port}",
        "additional_headers": {"Cookie": person.cookie},
        "proxy": None,
        "ping_interval": None,
    }


def catch_up(room: Room, person: Person, cursor: int, *, panels: bool = False) -> Call:
    """What the page asks when its socket speaks."""
    return person.get(f"{room.path}?after={cursor}" + "&brief=" * (not panels))


def measure(floor: Floor, server: Server, room: Room, rounds: int) -> Figure:
    (viewer, _), *others = room.players
    posters = cycle(others)
    with (
        closing(Client(server.port)) as reading,
        closing(Client(server.port)) as writing,
        connect(**socket_of(server, room, viewer)) as socket,
        ThreadPoolExecutor(1) as elsewhere,
    ):
        cursor = json.loads(reading.send(catch_up(room, viewer, 0)).body)["seq"]

        def deliver() -> float:
            nonlocal cursor
            (poster, voice), word = next(posters), secrets.token_hex(8)
            post = poster.post(f"{room.path}post/", voice=voice, text=f"She says the word, *{word}*, and waits.")
            started = time.perf_counter()
            posting = elsewhere.submit(writing.send, post)
            while True:
                socket.recv(timeout=30)
                reply = reading.send(catch_up(room, viewer, cursor))
                changes = json.loads(reply.body)
                cursor = changes["seq"]
                if f"<em>{word}</em>" in changes["entries"]:
                    posting.result()
                    return reply.received_at - started

        [timing] = interleave(floor, [deliver], rounds)
    return timing.figure("From sending a post to another viewer holding its HTML", TARGET)
