import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import notices, pruning
from accounts.models import Kind, Notice, RequestKey, User


def counters():
    return {user.username: (user.unread, user.pulse) for user in User.objects.all()}


def test_a_notice_counts_once_for_each_person_and_a_nudge_only_stirs(ada, bram):
    notices.send([ada.pk, ada.pk], Kind.ATTACKED, "x" * 1000, "/")
    notices.nudge([ada.pk, bram.pk])
    assert counters() == {"Ada": (1, 2), "Bram": (0, 1)}


def test_sixty_people_cost_the_queries_of_one(db):
    people = [user.pk for user in User.objects.bulk_create(User(username=f"p{n}") for n in range(60))]
    counts = []
    for group in (people[:1], people):
        with CaptureQueriesContext(connection) as queries:
            notices.send(group, Kind.CALL, "Come.", "/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_long_fight_leaves_one_unread_turn(ada):
    for url in ("/1/", "/1/", "/1/", "/2/"):
        notices.send([ada.pk], Kind.TURN, "Your turn.", url)
    assert counters() == {"Ada": (2, 4)}


def test_the_page_shows_only_my_notices_as_text_and_clears_my_bell(as_ada, ada, bram):
    notices.send([ada.pk], Kind.OFFER, "<b>An offer</b>", "/there/")
    notices.send([bram.pk], Kind.OFFER, "For Bram alone", "/")
    assert "1 unread" in as_ada.get("/notices/bell/").text
    page = as_ada.get("/notices/").text
    assert '<a href="/there/">&lt;b&gt;An offer&lt;/b&gt;</a>' in page
    assert "Bram" not in page
    assert "unread" not in as_ada.get("/notices/bell/").text
    assert dict(Notice.objects.values_list("user", "read")) == {ada.pk: True, bram.pk: False}


def test_pruning_keeps_what_is_recent_or_unread(ada):
    long_ago = timezone.now() - timedelta(days=61)
    RequestKey.objects.create(user=ada, key="old", at=long_ago)
    RequestKey.objects.create(user=ada, key="new")
    for text, read in (("read", True), ("unread", False)):
        Notice.objects.create(user=ada, text=text, read=read, at=long_ago)
    pruning.prune()
    assert [str(row) for row in (*RequestKey.objects.all(), *Notice.objects.all())] == ["new", "unread"]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
def test_two_actions_telling_the_same_people_in_opposite_orders_both_finish(transactional_db, ada, bram):
    halfway = threading.Barrier(2, timeout=20)

    def action(first, second):
        try:
            with transaction.atomic():
                notices.send([first.pk], Kind.OTHER, "One", "/")
                halfway.wait()
                notices.send([second.pk], Kind.OTHER, "Two", "/")
                halfway.wait()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        list(pool.map(action, (ada, bram), (bram, ada)))
    assert counters() == {"Ada": (2, 2), "Bram": (2, 2)}
