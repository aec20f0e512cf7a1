from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from accounts.models import RequestKey
from tests.api.calling import Bot, at, texts
from tests.table import lay_table

ASIDE = {"kind": "aside", "text": "Hello"}


def test_a_retried_roll_gets_the_first_reply_and_rolls_once(table, ann):
    body = {"character_id": table.vera.pk, "traits": ["strength", "brawl"]}
    first, second = (ann.send("POST", at(table, "rolls"), body, key="one") for _ in range(2))
    assert (second.status_code, second.content) == (200, first.content)
    assert [reply.get("Idempotent-Replayed") for reply in (first, second)] == [None, "true"]
    assert list(table.scene.entries.values_list("pk", flat=True)) == [first.json()["id"]]


def test_a_key_cannot_be_used_for_another_request(table, ann):
    ann.send("POST", at(table, "posts"), ASIDE, key="one")
    for path, body in [("posts", ASIDE | {"text": "Goodbye"}), ("pause", ASIDE)]:
        response = ann.send("POST", at(table, path), body, key="one")
        assert (response.status_code, response.json()["field"]) == (409, "Idempotency-Key")
    assert texts(ann.get(at(table, "log"))) == ["Hello"]


def test_keys_are_each_persons_own_and_without_one_every_request_acts(table, ann, bob):
    for bot, key in [(ann, "one"), (bob, "one"), (bob, None), (bob, None)]:
        bot.send("POST", at(table, "posts"), ASIDE, key=key)
    assert [entry["author"]["name"] for entry in ann.get(at(table, "log"))["entries"]] == ["Ann", "Bob", "Bob", "Bob"]


def test_a_refusal_undoes_what_came_before_it_and_leaves_the_key_unspent(table, ann):
    speech = {"kind": "speech", "character_id": table.vera.pk}
    refusal = ann.send("POST", at(table, "posts"), speech | {"text": "I leap.\n/roll nonsense"}, key="one")
    assert (refusal.status_code, table.scene.entries.count(), RequestKey.objects.count()) == (409, 0, 0)
    assert texts(ann.send("POST", at(table, "posts"), speech | {"text": "I leap."}, key="one").json()) == ["I leap."]


def test_retries_that_arrive_together_act_once(transactional_db):
    table = lay_table()
    bots, together = [Bot(table.ann) for _ in range(4)], Barrier(4)

    def send(bot):
        together.wait()
        try:
            return bot.send("POST", at(table, "posts"), ASIDE, key="one").json()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(send, bots))
    assert [reply["entries"][0]["id"] for reply in replies] == [table.scene.entries.get().pk] * 4


def test_a_removed_member_gets_no_stored_reply(table):
    bot = Bot(table.ann)
    assert bot.send("POST", at(table, "posts"), ASIDE, key="one").status_code == 200
    table.ann.standing = "removed"
    table.ann.save()
    assert bot.send("POST", at(table, "posts"), ASIDE, key="one").status_code == 404
