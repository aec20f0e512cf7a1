from combat.actions.defeats import death
from scenes.models import Scene
from tests.combat.beating import fell, offer


def page(visit, who, url):
    return visit(who).get(url).content.decode()


def test_only_those_who_may_see_the_sheet_get_the_species_own_wording(table, visit):
    defeat = fell(table, table.vera, victor="milo")
    offer(table, defeat, "one_arm", "muted", by=table.bob)
    health = table.health(table.vera)
    arm = health.rules.injury_preview(health.state, "one_arm", health.situation)
    assert arm.name != arm.neutral_name
    for url in (defeat.get_absolute_url(), table.scene.get_absolute_url()):
        assert arm.name.lower() not in page(visit, table.bob, url).lower()
    assert arm.name in page(visit, table.ann, defeat.get_absolute_url())


def test_a_hidden_victor_is_not_named(table, visit):
    table.thug.hidden = True
    table.thug.save()
    shown = page(visit, table.bob, fell(table, victor="thug").get_absolute_url())
    assert ("Thug" in shown, "Someone unseen" in shown) == (False, True)


def test_an_offer_sent_twice_is_made_once(table, visit):
    defeat, client = fell(table), visit(table.ann)
    form = {"injuries": ["muted", "one_arm"], "first_terms": "Exile", "request_key": "k"}
    statuses = [client.post(defeat.get_absolute_url() + "offer/", form).status_code for _ in range(2)]
    assert statuses == [302, 302]
    assert [(o["injuries"], o["terms"]) for o in defeat.offers.get().options] == [
        (["muted"], ""),
        (["one_arm"], ""),
        ([], "Exile"),
    ]


def test_a_refused_offer_keeps_what_was_typed(table, visit):
    defeat = fell(table)
    offer(table, defeat)
    response = visit(table.ann).post(defeat.get_absolute_url() + "offer/", {"first_terms": "Leave the city"})
    shown = response.content.decode()
    assert (response.status_code, "already an offer" in shown, "Leave the city" in shown) == (422, True, True)


def test_the_memorial_keeps_a_private_scene_private(table, visit):
    death.kill_npc(table.st, defeat=fell(table, table.thug), reason="Bled out")
    assert "Witnessed by Milo." in page(visit, table.narrator, table.url("memorial/?npcs"))
    Scene.objects.update(private=True)
    shown = page(visit, table.narrator, table.url("memorial/?npcs"))
    assert [word in shown for word in ("Thug", "a private scene", "The Docks", "Vera")] == [True, True, False, False]
