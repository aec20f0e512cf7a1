"""Fills an empty site, and says what to time on it."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection, transaction

from accounts.models import User
from benchmarks.probes import Plan
from benchmarks.seeded import reads, routes, writes
from benchmarks.seeded.community import signed_in
from benchmarks.seeded.stage import TABLE, Stage, in_other_games
from benchmarks.sizes import Size
from nightledger.demo.sample import larp, v5
from nightledger.search import index
from nightledger.server.prepare import prepare


@patch("secrets.randbelow", random.Random(20).randrange)  # The same dice at any size. The server rolls its own.
def plan(size: Size, repeats: int) -> Plan:
    """Each write can be made `repeats` times."""
    with seeding():
        stage = Stage(size)
        v5.play()
        larp.play()
        community = stage.community
        User.objects.filter(pk=community.st.user_id).update(is_staff=True, is_superuser=True)
        cast = [community.newcomer() for _ in range(TABLE)]
        room = community.room(community.gathering(cast), cast)
    games = {"crossover": stage.settings} | in_other_games()
    untimed: dict[str, str] = {}
    with transaction.atomic():
        # What the writes act on shows on other pages, so it is made before any of those is rehearsed.
        actions = [
            *writes.talking(community, room, repeats),
            writes.attacking(community, repeats),
            writes.answering(community, repeats),
            *writes.settling(community, repeats),
        ]
        probes = [
            *reads.headlines(stage, size),
            *reads.fragments(stage),
            *routes.every_route(games, untimed),
            *routes.admin_lists(signed_in(community.st)),
            *reads.searches(stage),
            *actions,
        ]
    return Plan(probes, room, reads.scene_page(stage, stage.scenes[-1]), untimed)


@contextmanager
def seeding() -> Iterator[None]:
    """One transaction, with the search index built once at the end, as after an upgrade."""
    prepare()
    index.drop()
    with transaction.atomic():
        yield
    index.install()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # Autovacuum does this to a site that grew over years.
