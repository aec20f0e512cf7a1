"""The busiest pages and actions. The benchmarks compare every other route's count at two sizes."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from scenes.actions import posts
from scenes.models import Stakes
from tests.combat.beating import fell, offer
from tests.factories import CharacterFactory, SceneFactory

# Locks, wake-ups and savepoints differ between the databases; what is read and written does not.
BOOKKEEPING = ("SAVEPOINT", "pg_notify", 'FROM "campaigns_campaign" WHERE')


def count(send, *arguments):
    with CaptureQueriesContext(connection) as captured:
        assert send(*arguments, headers={"HX-Request": "true"}).status_code in (200, 204)
    return sum(not any(word in each["sql"] for word in BOOKKEEPING) for each in captured)


def grow(table):
    for _ in range(5):
        newcomer = CharacterFactory(player=table.bob)
        table.scene.parts.create(character=newcomer)
        posts.post(table.bob, scene=table.scene, kind="speech", text="Hush.\n/roll strength", character=newcomer)
        SceneFactory(opened_by=table.st, cast=[table.vera, newcomer])
        SceneFactory(opened_by=table.st, cast=[table.vera], closed_at=table.scene.opened_at)


def test_pages_take_the_same_few_queries_as_a_campaign_grows(table, visit):
    ann, scene = visit(table.ann), table.scene.get_absolute_url()
    pinned = {
        scene: 10,
        f"{scene}?before=1000": 5,
        table.vera.get_absolute_url(): 7,
        table.url(): 7,
        table.url("scenes/"): 9,
        table.url("search/?q=hush"): 7,
        "/": 6,
    }
    grow(table)
    assert {url: count(ann.get, url) for url in pinned} == pinned
    grow(table)
    assert {url: count(ann.get, url) for url in pinned} == pinned


def test_a_post_with_a_roll_and_its_delivery(table, visit):
    scene, post = table.scene.get_absolute_url(), {"voice": table.vera.pk, "text": "Now.\n/roll strength + brawl"}
    assert count(visit(table.ann).post, f"{scene}post/", post) == 10
    assert count(visit(table.bob).get, f"{scene}?after=0&brief=") == 5


def test_accepting_and_approving_a_compromise(table, visit):
    defeat = fell(table, stakes=Stakes.INJURY)
    url, made = defeat.get_absolute_url(), offer(table, defeat)
    assert count(visit(table.bob).post, f"{url}offers/{made.pk}/pick/0/") == 20
    assert count(visit(table.st).post, f"{url}compromise/approve/") == 26
