import re

import pytest
from django.db import connection
from django.template import Context, Template
from django.utils.html import strip_tags

from characters.queries.health import health_of_all
from combat.actions.fights import stakes
from combat.actions.fights.extras import add_extras
from combat.actions.fights.hazards import apply_hazard
from combat.models import Attack
from scenes.models import Stakes
from scenes.queries.cast import cast_of
from tests.combat.fighting import attack, hide, hit, line_up, lost, notices, place, read, standing_stakes, start, weapon

HTMX = {"HX-Request": "true"}
ON_POSTGRESQL = 2 * (connection.vendor == "postgresql")  # the campaign's lock, and waking other servers


def page(client, address, **query):
    return client.get(address, query, headers=HTMX).content.decode()


def scene_page(visit, table, member):
    return visit(member).get(table.scene.get_absolute_url()).content.decode()


def panels(table, member):
    """Returns a function that draws both panels, with the cast already read as the scene's page reads it."""
    cast = health_of_all(table.campaign, list(cast_of(member, table.scene)))
    tags = "{% load fight_panels %}{% fight_panel member scene cast %}{% waiting_card member scene cast %}"
    return lambda: Template(tags).render(Context({"member": member, "scene": table.scene, "cast": cast}))


def attack_address(table, attacker):
    return f"{table.scene.get_absolute_url()}attack/{attacker.pk}/"


def test_the_same_attack_form_sent_twice_makes_one_wound_and_one_entry(table, visit):
    standing_stakes(table, Stakes.INJURY)
    ann, bob = visit(table.ann), visit(table.bob)
    form = {"target": table.milo.pk, "weapon": weapon(table, "Fists and feet").pk, "typed": 3, "request_key": "a"}
    for _ in range(2):
        sent = ann.post(attack_address(table, table.vera), form, headers=HTMX)
        answered = bob.post(f"{Attack.objects.get().address}land/", {"request_key": "b"}, headers=HTMX)
        assert (sent.status_code, answered.status_code) == (204, 204)
    assert lost(table, table.milo) == {"bashing": 3}
    assert list(table.scene.entries.order_by("seq").values_list("kind", flat=True)) == ["roll", "wound"]


def test_hitting_a_secret_vampire_shows_only_ones_own_successes_and_a_rough_condition(table, visit):
    start(table)
    hit(table, table.milo, table.vera, 3)
    hit(table, table.vera, table.milo, 1, "Feeding")
    hit(table, table.milo, table.vera, 9, "Blade")
    dialog = attack_address(table, table.milo)
    choice = {"target": table.vera.pk, "weapon": weapon(table, "Blade").pk}
    bob = visit(table.bob)
    shown = [scene_page(visit, table, table.bob), page(bob, dialog), page(bob, f"{dialog}preview/", **choice)]
    bobs = " ".join([*shown, *notices(table.bob), *table.milo.ledger.values_list("cause", flat=True)]).lower()
    anns = scene_page(visit, table, table.ann).lower()
    secrets = ["torpor", "resists bashing", "2 bashing", "feeding"]
    assert ([each for each in secrets if each in anns], [each for each in secrets if each in bobs]) == (secrets, [])
    assert "milo attacks vera: 3 successes." in bobs.replace(", out of turn", "")
    assert "vera is down." in bobs


def test_those_who_may_see_the_sheet_get_a_preview(table, visit):
    start(table, others=[table.thug])
    choice = {"target": table.vera.pk, "weapon": weapon(table, "Blade").pk, "typed": 7}
    address = f"{attack_address(table, table.thug)}preview/"
    assert "Winning by 7: 7 lethal. In torpor" in strip_tags(page(visit(table.st), address, **choice))
    assert page(visit(table.narrator), address, **choice) == ""
    attack(table, table.thug, table.vera, 3)
    assert "Undefended: 2 bashing. Stakes: injury." in strip_tags(scene_page(visit, table, table.ann))
    assert "2 bashing" not in scene_page(visit, table, table.narrator)


def test_a_hidden_npc_is_in_no_panel_picker_log_line_or_notice(v5_table, visit):
    table = v5_table
    hide(table.thug)
    fight = start(table)
    stakes.bring_in(table.narrator, fight=fight, characters=[table.thug])
    line_up(table.thug, table.vera, table.milo)
    hit(table, table.thug, table.milo, 1)
    blow = attack(table, table.thug, table.milo, 2)
    apply_hazard(table.st, scene=table.scene, hazard=weapon(table, "Fall or crash"), targets=[table.thug], amount=1)
    here, bob = table.scene.get_absolute_url(), visit(table.bob)
    dialogs = [attack_address(table, table.milo), f"{fight.address}bring-in/", f"{here}surrender/{table.milo.pk}/"]
    shown = [scene_page(visit, table, table.bob), *(page(bob, each) for each in [*dialogs, f"{blow.address}defence/"])]
    assert "Someone unseen attacks Milo: 2 successes" in shown[0]
    assert "Lurker" not in " ".join([*shown, *notices(table.bob), *table.milo.ledger.values_list("cause", flat=True)])
    assert "Lurker" in scene_page(visit, table, table.narrator)
    assert bob.get(place(table.thug).address).status_code == 404
    assert visit(table.ann).get(f"{blow.address}defence/").status_code == 404


@pytest.mark.parametrize("dialog", ["defence/", "strike-back/", "defence/reroll/", "resolve/", "override/"])
def test_the_attacker_cannot_open_the_defenders_dialogs(v5_table, visit, dialog):
    start(v5_table)
    blow = attack(v5_table, v5_table.milo, v5_table.vera, 4)
    response = visit(v5_table.bob).get(blow.address + dialog, headers=HTMX)
    assert response.status_code in (403, 409)
    assert b"superficial" not in response.content


@pytest.mark.parametrize(
    ("field", "value"),
    [("typed", "-1"), ("typed", "9" * 30), ("bonus", "500"), ("shown_as", "\0"), ("target", "0"), ("weapon", "🗡")],
)
def test_bad_input_gets_a_message_at_its_field(table, visit, field, value):
    standing_stakes(table, Stakes.INJURY)
    form = {"target": table.milo.pk, "weapon": weapon(table, "Fists and feet").pk, field: value}
    response = visit(table.ann).post(attack_address(table, table.vera), form, headers=HTMX)
    assert (response.status_code, Attack.objects.count()) == (422, 0)
    assert re.findall(r'id="dialog-(\w+)_error"', response.content.decode()) == [field]


def test_larps_refusal_links_to_the_defeat(larp_table, visit):
    table = larp_table
    start(table, Stakes.KILL)
    for _ in range(2):
        hit(table, table.vera, table.milo, using="Blade")
    form = {"target": table.milo.pk, "weapon": weapon(table, "Blade").pk}
    shown = visit(table.ann).post(attack_address(table, table.vera), form, headers=HTMX).content.decode()
    assert f'<a href="{table.milo.defeats.get().get_absolute_url()}" target="_self">Go to the defeat</a>' in shown
    assert "ncapacitated" not in shown


def test_stakes_turns_and_ways_out_are_all_on_the_page(table, visit):
    fight = start(table, agreed=False)
    ann, bob, here = visit(table.ann), visit(table.bob), table.scene.get_absolute_url()
    vera, milo = place(table.vera).address, place(table.milo).address
    steps = [
        (bob, f"{milo}decline/", {}, "Bob does not agree to injury stakes for Milo."),
        (bob, f"{milo}agree/", {"stakes": 2}, "Bob agrees to injury stakes for Milo."),
        (bob, f"{milo}initiative/", {"initiative": 40}, "Bob types in an initiative of 40 for Milo."),
        (bob, f"{milo}end-turn/", {}, "Milo's turn ends."),
        (ann, f"{fight.address}stakes/", {"stakes": 3}, "Ann agrees to kill stakes for Vera."),
        (ann, f"{fight.address}agree-to-end/", {}, "Ann would end the fight."),
        (bob, f"{milo}take-back/", {}, "Bob takes back their agreement. Milo is out of the fight."),
        (bob, f"{milo}agree/", {"stakes": 3}, "Bob agrees to kill stakes for Milo."),
        (ann, f"{vera}leave/", {}, "Vera leaves the fight."),
        (bob, f"{here}surrender/{table.milo.pk}/", {"victor": table.thug.pk}, "Milo surrenders to Thug."),
    ]
    assert ann.post(f"{fight.address}bring-in/", {"characters": table.thug.pk}, headers=HTMX).status_code == 204
    for client, address, form, logged in steps:
        offered = page(client, here) + page(client, vera if client is ann else milo)
        assert f'"{address}"' in offered
        assert client.post(address, form, headers=HTMX).status_code == 204
        assert logged in read(table, table.bob)
    assert table.milo.defeats.get().stakes == Stakes.KILL


def test_lasting_harm_is_offered_only_when_the_stakes_hold_some_back(table, visit):
    start(table, Stakes.HARMLESS)
    blow = attack(table, table.vera, table.milo, 4, "Soul attack")
    assert "accept lasting harm" not in scene_page(visit, table, table.bob)
    bob = visit(table.bob)
    bob.post(f"{blow.address}land/")
    blow = attack(table, table.vera, table.milo, 1, "Soul attack")
    assert "accept lasting harm" in scene_page(visit, table, table.bob)
    bob.post(f"{blow.address}land/", {"accept_lasting": 1})
    assert len(table.health(table.milo).condition.derangements) == 1


def test_a_defender_rerolls_from_the_page_and_a_refused_reroll_costs_nothing(v5_table, visit):
    start(v5_table)
    blow, ann = attack(v5_table, v5_table.milo, v5_table.vera, 5), visit(v5_table.ann)
    ann.post(f"{blow.address}defend/", {"look_first": 1})
    refused = ann.post(f"{blow.address}defence/reroll/", {"dice": 1}, headers=HTMX)
    assert ("Hunger dice cannot" in refused.content.decode(), lost(v5_table, v5_table.vera, track=1)) == (True, {})
    ann.post(f"{blow.address}defence/reroll/", {"dice": 0}, headers=HTMX)
    assert (Attack.objects.get().result, lost(v5_table, v5_table.vera, track=1)) == ("landed", {"superficial": 1})


def test_the_admin_lists_fights_and_changes_none(table, admin_client):
    fight = start(table)
    blow = attack(table, table.vera, table.milo, 1)
    for model, row in (("fight", fight), ("fighter", place(table.milo)), ("attack", blow)):
        address = f"/admin/combat/{model}/"
        assert f"{address}{row.pk}/change/" in page(admin_client, address, q="Docks")
        assert admin_client.post(f"{address}{row.pk}/change/").status_code == 403


def test_the_list_of_scenes_says_what_waits(table, visit):
    start(table, agreed=False)
    assert "Stakes to agree" in page(visit(table.bob), table.url("scenes/"))
    assert "Stakes to agree" not in page(visit(table.ann), table.url("scenes/"))


def test_the_panels_cost_one_query_at_peace_and_four_however_large_the_fight(table, django_assert_num_queries):
    draw = panels(table, table.ann)
    with django_assert_num_queries(1):
        assert "Start a fight" in draw()
    start(table)
    for extra in add_extras(table.st, scene=table.scene, name="Guard", count=10, species="mortal", fighting=True):
        attack(table, extra, table.vera, 1)
    for member in (table.ann, table.st):
        draw = panels(table, member)
        with django_assert_num_queries(4):
            assert draw().count("Guard 10") >= 1


def test_an_answer_takes_as_many_queries_in_a_large_fight_as_in_a_duel(table, visit, django_assert_num_queries):
    start(table)
    bob = visit(table.bob)
    for _ in range(2):
        blow = attack(table, table.vera, table.milo, 1)
        with django_assert_num_queries(18 + ON_POSTGRESQL):
            bob.post(f"{blow.address}land/", headers=HTMX)
        add_extras(table.st, scene=table.scene, name="Guard", count=5, species="mortal", fighting=True)
    assert lost(table, table.milo) == {"bashing": 2}
