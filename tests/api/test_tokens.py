from django.test import Client

from campaigns.models import Standing
from tests.api.busy import least_body, stir
from tests.api.calling import Bot, at, operations, schema
from tests.table import lay_table

OPEN_TO_READERS = {("POST", "/api/v1/simulate")}


def statuses(bot, ids, chosen):
    return {
        (method, path): bot.send(method, path.format(**ids), least_body(schema(), method, path, ids)).status_code
        for method, path in chosen
    }


def in_a_campaign():
    return [(method, path) for method, path in operations() if "{campaign_id}" in path]


def test_a_token_names_its_owner_and_their_campaigns(table):
    me = Bot(table.ann, can_write=False).get("/me")
    assert (me["name"], me["can_write"]) == (table.ann.user.username, False)
    assert [(each["id"], each["member_id"], each["role"]) for each in me["campaigns"]] == [
        (table.campaign.pk, table.ann.pk, "player")
    ]


def test_a_session_opens_no_operation(table, st, visit):
    st.client = visit(table.st)
    assert statuses(st, stir(table), operations()) == dict.fromkeys(operations(), 401)


def test_an_unknown_token_is_told_how_to_sign_in(db):
    response = Client().get("/api/v1/me", headers={"Authorization": "Bearer nl_é"})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert "Authorization: Bearer" in response.json()["message"]


def test_a_revoked_token_and_a_deactivated_user_are_out(table, ann, bob):
    assert [bot.send("GET", "/me").status_code for bot in (ann, bob)] == [200, 200]
    table.ann.user.tokens.all().delete()
    table.bob.user.is_active = False
    table.bob.user.save()
    assert [bot.send("GET", "/me").status_code for bot in (ann, bob)] == [401, 401]


def test_a_read_only_token_reads_everything_and_writes_nothing(table):
    ids, reader = stir(table), Bot(table.st, can_write=False)
    chosen = [each for each in operations() if each not in OPEN_TO_READERS]
    assert statuses(reader, ids, chosen) == {each: 200 if each[0] == "GET" else 403 for each in chosen}


def test_to_another_campaigns_storyteller_and_a_removed_member_nothing_exists(table, bob):
    ids, other = stir(table), lay_table(suffix="2")
    table.bob.standing = Standing.REMOVED
    table.bob.save()
    for outsider in (Bot(other.st), bob):
        assert statuses(outsider, ids, in_a_campaign()) == dict.fromkeys(in_a_campaign(), 404)
    assert bob.get("/me")["campaigns"] == []


def test_ids_from_another_campaign_do_not_exist_under_ones_own(table):
    other = lay_table(suffix="2")
    ids = stir(table) | {"campaign_id": other.campaign.pk}
    chosen = [(method, path) for method, path in in_a_campaign() if path.count("{") > 1]
    assert statuses(Bot(other.st), ids, chosen) == dict.fromkeys(chosen, 404)
    assert Bot(other.st).refused(at(other, "cast"), character_id=table.thug.pk)["field"] == "character_id"
