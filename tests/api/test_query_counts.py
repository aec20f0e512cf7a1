from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.actions.defeats import compromise
from combat.actions.fights import stakes
from combat.models import Fight
from scenes.actions import posts
from tests.api.busy import stir
from tests.api.calling import Bot, operations
from tests.combat import beating, fighting
from tests.factories import CharacterFactory, MemberFactory, SceneFactory

MOST_QUERIES = 16


def crowd(table):
    for _ in range(2):
        player = MemberFactory(campaign=table.campaign)
        fighter, loser = (CharacterFactory(player=player) for _ in range(2))
        for each in (fighter, loser):
            table.scene.parts.create(character=each)
        compromise.offer_compromise(table.ann, defeat=beating.fell(table, loser), options=beating.options("muted"))
        fight = Fight.objects.get()
        stakes.agree_to_stakes(player, fight=fight, character=fighter, stakes=fight.stakes)
        fighting.attack(table, fighter, table.milo)
        posts.post(player, scene=table.scene, kind="speech", character=fighter, text="Have at you!")
        beating.wound(table, table.milo, {"do": "hit", "successes": 1, "type": "bashing"})
        SceneFactory(opened_by=table.st, private=True, cast=[table.milo])


def counts(bots, ids):
    found = {}
    for role, bot in bots.items():
        bot.get("/me")  # A token's first use is written down.
        for path in (path for method, path in operations() if method == "GET"):
            with CaptureQueriesContext(connection) as queries:
                bot.get(path.format(**ids))
            assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []
            found[role, path] = len(queries)
    return found


def test_reads_write_nothing_and_take_no_more_queries_with_more_data(table):
    ids, bots = stir(table), {"player": Bot(table.bob), "storyteller": Bot(table.st)}
    crowd(table)
    few = counts(bots, ids)
    crowd(table)
    assert counts(bots, ids) == few
    assert {read: count for read, count in few.items() if count > MOST_QUERIES} == {}
