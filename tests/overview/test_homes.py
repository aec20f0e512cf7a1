from campaigns.actions.founding import found_campaign
from campaigns.models import Role
from characters.models import Stage
from combat.models import Permission
from scenes.actions import log
from scenes.actions.scenes import close_scene
from scenes.models import Audience, EntryKind
from tests.combat.beating import fell, offer
from tests.combat.fighting import start
from tests.factories import CharacterFactory, MemberFactory, SceneFactory, UserFactory
from tests.table import lay_table


def tasks(client):
    return [task.text for task in client.get("/").context["tasks"]]


def test_a_visitor_is_offered_sign_in_and_no_demo_buttons(table, client):
    page = client.get("/").text
    assert ("Sign in" in page, "Demo" in page, "Ashford" in page) == (True, False, False)


def test_a_defeat_waits_on_whoever_must_act_next_and_nobody_else(table, visit):
    ann, bob, st = map(visit, (table.ann, table.bob, table.st))
    CharacterFactory(player=table.bob, name="Ida", stage=Stage.RETURNED)
    returned = "The storytellers have comments on Ida."

    defeat = fell(table)
    assert [tasks(ann), tasks(bob), tasks(st)] == [["Vera decides what becomes of Milo."], [returned], []]
    offer(table, defeat)
    assert [tasks(ann), tasks(bob), tasks(st)] == [[], ["Milo must choose.", returned], []]
    assert "Knocked out" in bob.get("/").text


def test_unread_counts_follow_the_readers_role_in_each_campaign(table, visit):
    other = lay_table(suffix="2")
    deputy = MemberFactory(campaign=other.campaign, user=table.ann.user, role=Role.STORYTELLER)
    other.scene.seats.create(storyteller=deputy)
    for each in (table, other):
        for audience in (Audience.EVERYONE, Audience.STAFF):
            log.append(each.campaign, each.scene, EntryKind.EVENT, "Rain.", author=each.st, audience=audience)

    rows = visit(table.ann).get("/").context["scenes"]
    assert {row["scene"]: row["unread"] for row in rows} == {table.scene: 1, other.scene: 2}


def test_the_campaigns_home_keeps_private_scenes_and_other_peoples_characters_out(table, visit):
    SceneFactory(opened_by=table.st, title="The Crypt", private=True, cast=[table.vera])
    pages = [visit(member).get(table.url()).text for member in (table.ann, table.bob)]
    assert [("The Crypt" in page, "Vera" in page, "The Docks" in page) for page in pages] == [
        (True, True, True),
        (False, False, True),
    ]


def test_first_steps_guide_a_storyteller_until_the_first_scene(db, visit):
    st = found_campaign(UserFactory(), name="New", ruleset="larp", death_policy="storyteller")
    client, url = visit(st), st.campaign.get_absolute_url()
    MemberFactory(campaign=st.campaign)

    response = client.get(url)
    assert response.context["first_steps"] == {"invited": True, "cast": False}
    assert "In the field" in response.text
    SceneFactory(opened_by=st)
    assert "First steps" not in client.get(url).text


def test_stakes_and_a_request_to_destroy_something_wait_on_their_player(table, visit):
    start(table, agreed=False)
    door = {"name": "door", "material": "wood", "size": 2, "permission": Permission.ASKED}
    table.scene.things.create(placed_by=table.st, owner=table.milo, **door)

    waits = visit(table.bob).get("/").context["tasks"]
    assert [task.label for task in waits] == ["Stakes to agree", "Permission"]
    assert tasks(visit(table.narrator)) == []


def test_a_request_to_destroy_an_object_stops_waiting_once_it_can_no_longer_be_answered(table, visit):
    asked = {"placed_by": table.st, "material": "wood", "size": 1, "owner": table.vera, "permission": Permission.ASKED}
    table.scene.things.create(name="door", **asked)
    table.scene.things.create(name="wrecked cart", damage="1", **asked)
    assert tasks(visit(table.ann)) == ["Someone asks to destroy Vera’s door."]

    close_scene(table.st, scene=table.scene)
    assert tasks(visit(table.ann)) == []
