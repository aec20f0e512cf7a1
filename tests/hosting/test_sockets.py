import pytest
from django.db import connection, transaction
from django.db.models import F
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts import notices
from accounts.models import Kind, User
from live import hub
from scenes.models import Scene
from tests.factories import UserFactory
from tests.server import Server, wait_until

PATIENCE = 20
on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="Several servers need PostgreSQL")


def test_only_members_on_the_sites_own_pages_may_listen(site, table):
    scene, ann = f"?scene={table.scene.pk}", table.ann.user
    refused = [
        (None, "", None),
        (ann, scene, "http://127.0.0.1:1"),
        (UserFactory(), scene, None),
        (ann, f"?user={table.bob.user_id}", None),
        *((ann, query, None) for query in ("?scene=0", "?scene=-1", "?scene=%00", f"?scene={'9' * 30}", "?other=1")),
    ]
    for attempt in refused:
        with pytest.raises(InvalidStatus, match="403"), site.listen(*attempt):
            pass


def test_a_change_that_woke_nobody_is_found_by_the_poll_and_told_in_one_word(site, table):
    with site.listen(table.ann.user, f"?scene={table.scene.pk}") as ann, site.listen(table.bob.user) as bob:
        Scene.objects.filter(pk=table.scene.pk).update(seq=F("seq") + 1)
        assert ann.recv(PATIENCE) == "scene"
        notices.nudge([table.bob.user_id])
        assert bob.recv(PATIENCE) == "user"


def test_a_removed_member_stops_hearing_a_scene(site, table):
    with site.listen(table.ann.user, f"?scene={table.scene.pk}") as ann:
        removal = site.client(table.st.user).post(table.url(f"members/{table.ann.pk}/remove/"), data={"reason": "Gone"})
        assert removal.status_code == 302
        with pytest.raises(ConnectionClosed):
            list(iter(lambda: ann.recv(PATIENCE), "scene"))


def test_a_wake_waits_for_its_commit_and_dies_with_a_rollback(transactional_db, monkeypatch):
    heard = []
    monkeypatch.setattr(hub, "receivers", [lambda *wake: heard.append(wake)])
    with transaction.atomic():
        hub.wake("scene", 1)
        transaction.set_rollback(True)
    with transaction.atomic():
        hub.wake("scene", 2)
        assert heard == []
    assert heard == [("scene", (2,))]


@on_postgresql
def test_two_servers_on_one_database_wake_each_others_sockets(site, table):
    ann = table.ann.user
    notices.send([ann.pk], Kind.OTHER, "Dusk.", "/")
    with Server("--workers", "2") as other, site.listen(ann) as here, other.listen(ann) as there:
        other.client(ann).get("/notices/")
        assert (here.recv(PATIENCE), there.recv(PATIENCE)) == ("user", "user")
        assert User.objects.get(pk=ann.pk).unread == 0


@on_postgresql
def test_a_server_recovers_from_losing_its_connections_and_hears_other_processes_again(site, table):
    mine = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    with site.listen(table.ann.user) as ann, connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_terminate_backend(pid, 5000) {mine}")
        wait_until(lambda: cursor.execute(f"SELECT 1 {mine} AND query LIKE 'LISTEN%'").fetchone())
        hub.wake("user", table.ann.user_id)  # No version moves, so the poll cannot be what finds it.
        assert ann.recv(PATIENCE) == "user"
        assert site.client().get("/health").json() == {"status": "ok"}
