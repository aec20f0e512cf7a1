"""The matrix's row for the socket: who may listen to each topic."""

from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.conf import settings

from live import hub
from live.sockets import PATH, Socket
from live.switchboard import Switchboard
from tests.proofs.matrix.people import ANN, ANYONE, MEMBERS, SIGNED_IN, ST
from tests.proofs.matrix.world import build


@async_to_sync
async def listens(session, query):
    headers = {"host": "ledger", "origin": "http://ledger", "cookie": f"{settings.SESSION_COOKIE_NAME}={session}"}
    scope = {"type": "websocket", "path": PATH, "query_string": query.encode()}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    socket = ApplicationCommunicator(Socket(Switchboard()), scope)
    await socket.send_input({"type": "websocket.connect"})
    reply = await socket.receive_output(timeout=20)
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(timeout=20)
    return reply["type"] == "websocket.accept"


def test_only_those_who_may_see_a_thing_hear_that_it_changed(transactional_db):
    world = build()
    private = world.table.campaign.scenes.get(private=True, closed_at=None)
    expected = {
        "": SIGNED_IN,
        f"user={world.users[ANN].pk}": ANN,
        f"scene={world.table.scene.pk}": MEMBERS,
        f"scene={private.pk}": ANN | ST,
    }
    assert {query.partition("=")[0] for query in expected} == {"", *hub.topics}
    heard = {query: [who for who in ANYONE if listens(world.sessions.get(who), query)] for query in expected}
    assert heard == {query: list(people) for query, people in expected.items()}
