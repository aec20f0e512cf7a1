import pytest

from characters.actions.approval import retire
from characters.actions.editing import set_trait
from characters.actions.experience import approve_spend, award_experience, decline_spend, request_spend, withdraw_spend
from characters.actions.features import add_feature, remove_feature
from characters.models import Character, Spend
from rules.explanation import Refused


@pytest.fixture
def table(v5_table):
    award_experience(v5_table.st, characters=[v5_table.vera], amount=20, reason="The Docks")
    return v5_table


def ask(table, purchase, **more):
    return request_spend(table.ann, character=table.vera, purchase=purchase, **more)


def vera(table):
    return Character.objects.get(pk=table.vera.pk)


def test_an_award_reaches_each_character_once(table):
    award_experience(table.st, characters=[table.vera, table.milo, table.vera], amount=3, reason="A long night")
    assert dict(table.campaign.characters.values_list("name", "experience")) == {"Vera": 23, "Milo": 3, "Thug": 0}
    assert list(table.vera.experience_entries.order_by("id").values_list("amount", "balance")) == [(20, 20), (3, 23)]


def test_only_a_storyteller_awards_and_never_below_nothing(table):
    with pytest.raises(Refused, match="Only a storyteller"):
        award_experience(table.narrator, characters=[table.vera], amount=1, reason="Why not")
    with pytest.raises(Refused, match="Milo has 0 unspent"):
        award_experience(table.st, characters=[table.vera, table.milo], amount=-1, reason="A slip")
    assert vera(table).experience == 20


def test_the_award_dialog_takes_a_cast_and_leaves_out_whoever_cannot_earn(table, visit):
    ids = (table.vera.pk, table.thug.pk, "9" * 30, "x")
    url = table.url("experience/award/?" + "&".join(f"character={each}" for each in ids))
    client = visit(table.st)
    assert client.get(url).context["form"]["characters"].value() == [str(table.vera.pk)]
    for _ in range(2):
        client.post(url, {"characters": table.vera.pk, "amount": 2, "reason": "The cast", "request_key": "once"})
    assert vera(table).experience == 22


def test_an_approved_spend_pays_for_a_dot_once(table):
    spend = ask(table, "trait:strength:2")
    assert (spend.cost, vera(table).traits["strength"]) == (15, 2)
    with pytest.raises(Refused, match="Only a storyteller"):
        approve_spend(table.ann, spend=spend)
    second_tab = Spend.objects.get()
    approve_spend(table.st, spend=spend)
    with pytest.raises(Refused, match="already been approved"):
        approve_spend(table.st, spend=second_tab)
    assert (vera(table).experience, vera(table).traits["strength"]) == (5, 3)
    assert table.vera.changes.values_list("what", "reason").get() == ("Strength", "Bought for 15 experience")


def test_experience_promised_to_one_spend_cannot_be_promised_to_another(table):
    first = ask(table, "trait:strength:2")
    with pytest.raises(Refused, match="costs 15, and Vera has 5"):
        ask(table, "trait:wits:2")
    with pytest.raises(Refused, match="already waits"):
        ask(table, "trait:strength:2", cost=1)
    withdraw_spend(table.ann, spend=first)
    assert ask(table, "trait:wits:2").cost == 15


def test_a_raised_price_cannot_overdraw(table):
    first, second = ask(table, "trait:strength:2"), ask(table, "trait:brawl:0")
    approve_spend(table.st, spend=first, cost=19)
    with pytest.raises(Refused, match="costs 3, and Vera has 1"):
        approve_spend(table.st, spend=second)
    assert (vera(table).experience, vera(table).traits["brawl"]) == (1, 0)


def test_new_merits_specialties_flags_and_dots_in_a_power_can_be_bought(table):
    power = add_feature(table.st, character=table.vera, kind="power", name="Auspex", dots=1)
    spends = [
        ask(table, "merit::None", name="Haven", dots=2),
        ask(table, "specialty::None", name="Melee (knives)"),
        ask(table, "flag:ambidextrous:None"),
        ask(table, f"power:{power.pk}:1", cost=8),
    ]
    for spend in spends:
        approve_spend(table.st, spend=spend)
    assert [spend.cost for spend in spends] == [6, 3, 3, 8]
    assert [each.rated for each in table.vera.features.all()] == ["Auspex 2", "Haven 2", "Melee (knives)"]
    assert (vera(table).flags, vera(table).experience) == (["ambidextrous"], 0)


def test_a_spend_that_the_sheet_has_overtaken_costs_nothing(table):
    power = add_feature(table.st, character=table.vera, kind="power", name="Auspex", dots=1)
    spends = [ask(table, "trait:brawl:0"), ask(table, f"power:{power.pk}:1")]
    set_trait(table.st, character=table.vera, key="brawl", value=2)
    remove_feature(table.st, feature=power)
    for spend in spends:
        with pytest.raises(Refused, match="has changed on the sheet"):
            approve_spend(table.st, spend=spend)
    with pytest.raises(Refused, match="Choose again"):
        ask(table, "trait:brawl:0")
    assert vera(table).experience == 20


def test_the_player_reads_why_a_spend_was_declined(table, visit):
    decline_spend(table.st, spend=ask(table, "trait:brawl:0"), reason="Find a teacher")
    assert (
        "Brawl 0 → 1. Sam: Find a teacher" in visit(table.ann).get(f"{table.vera.get_absolute_url()}experience/").text
    )
    assert vera(table).experience == 20


def test_retiring_takes_waiting_spends_off_the_desk(table):
    ask(table, "trait:brawl:0")
    retire(table.ann, character=table.vera)
    assert Spend.objects.get().state == "withdrawn"


def test_another_player_cannot_reach_a_spend(table, visit):
    spend = ask(table, "trait:brawl:0")
    response = visit(table.bob).post(table.url(f"experience/spends/{spend.pk}/withdraw/"))
    assert (response.status_code, Spend.objects.get().state) == (404, "waiting")
