import pytest

from campaigns.actions import tables
from campaigns.models import Campaign
from combat.queries.options import Catalogue
from rules.explanation import Refused
from rules.registry import RULESETS
from tests.table import lay_table


def test_house_rules_and_pace_change_and_go_on_the_audit_trail(table, visit):
    st, rules = visit(table.st), table.campaign.rules.house_rules
    st.post(table.url("settings/house-rules/"), {"bullets_bruise_the_tough": "on", "injuries_need_approval": "on"})
    st.post(table.url("settings/play/"), {"answer_hours": 24, "presence_minutes": 15, "open_sheets": "on"})

    campaign = Campaign.objects.get()
    assert set(campaign.house_rules) == {"bullets_bruise_the_tough", "injuries_need_approval"}
    assert (campaign.answer_hours, campaign.open_sheets, campaign.sheets_need_approval) == (24, True, False)
    assert [ruling.text for ruling in campaign.rulings.order_by("id")] == [
        f"Sam switches “{rules['bullets_bruise_the_tough'].name}” on.",
        "Sam changes the answer hours from 72 to 24.",
        "Sam switches “open sheets” on.",
        "Sam switches “sheets need approval” off.",
    ]
    assert table.ann.user.notices.get().text == "Players’ sheets in Ashford by Night are now open to every member."


@pytest.mark.parametrize("hours", [0, -1, 10**20, "soon"])
def test_an_impossible_answer_time_is_refused_at_its_field(table, visit, hours):
    response = visit(table.st).post(table.url("settings/play/"), {"answer_hours": hours, "presence_minutes": 15})
    assert list(response.context["form"].errors) == ["answer_hours"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_stock_weapon_survives_its_own_form(db, visit, ruleset):
    table = lay_table(ruleset)
    st, stock = visit(table.st), list(table.campaign.weapons.values())
    for weapon in stock:
        url = table.url(f"settings/weapons/{weapon['id']}/")
        shown = {field.name: field.value() for field in st.get(url).context["form"]}
        assert st.post(url, shown).status_code == 302
    assert list(table.campaign.weapons.values()) == stock


def test_a_new_weapon_hits_by_its_profile_and_can_be_removed(v5_table, visit):
    st, campaign = visit(v5_table.st), v5_table.campaign
    profile = {"kind": "fire", "bonus": 2, "attribute": "dexterity", "skill": "athletics"}
    answers = {f"profile_{key}": value for key, value in profile.items()}
    st.post(v5_table.url("settings/weapons/new/"), answers | {"name": "Petrol bomb"})
    again = st.post(v5_table.url("settings/weapons/new/"), answers | {"name": "PETROL BOMB"})

    bomb = campaign.weapons.get(name__iexact="petrol bomb")
    assert list(again.context["form"].errors) == ["name"]
    assert v5_table.health(v5_table.vera).preview(campaign.rules.blow(bomb.for_rules, 2, 1)).summary == "3 aggravated"
    st.post(v5_table.url(f"settings/weapons/{bomb.pk}/remove/"))
    assert "Petrol bomb" not in st.get(v5_table.url("settings/weapons/")).text


def test_an_offered_injury_cannot_be_made_heavier_behind_the_losers_back(table, visit):
    rib = {"name": "Cracked rib", "description": "", "tags": ["attack"], "penalty": 2}
    visit(table.st).post(table.url("settings/injuries/new/"), rib)
    injury = table.campaign.injuries.get()
    offered = {"injuries": [injury.key], "derangement": "", "terms": ""}

    tables.save_injury(table.st, injury=injury, **rib | {"description": "It hurts to laugh."})
    assert str(Catalogue(table.campaign).card(0, offered)) == "cracked rib"
    tables.save_injury(table.st, injury=injury, **rib | {"penalty": 9})
    assert Catalogue(table.campaign).card(0, offered).barred == "The campaign no longer has this injury."


def test_a_campaigns_trait_joins_those_of_the_rules_and_never_replaces_one(table, visit):
    visit(table.st).post(table.url("settings/traits/new/"), {"name": "Sea Lore", "kind": "skill", "group": "mental"})
    for name in ("sea-lore", "STAMINA", "💀", "3"):
        with pytest.raises(Refused):
            tables.add_trait(table.st, name=name, kind="rating")

    assert Campaign.objects.get().traits.keys() - table.campaign.rules.traits.keys() == {"sea_lore"}
    tables.remove_trait(table.st, key="sea_lore")
    assert Campaign.objects.get().traits == table.campaign.rules.traits
