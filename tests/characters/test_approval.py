import pytest

from accounts.models import Notice
from campaigns.models import Campaign
from characters.actions import approval, ledger
from characters.actions.creation import create_character, delete_character
from characters.actions.editing import set_trait
from characters.models import Character, Feature, Stage
from rules.explanation import Refused
from scenes.models import Stakes
from tests.table import lay_table


@pytest.fixture
def ilse(table):
    return create_character(table.ann, name="Ilse", species="mage")


def stage(character):
    return Character.objects.get(pk=character.pk).stage


def test_a_new_character_takes_the_defaults_of_its_species(v5_table):
    power = Feature(kind="power", name="Auspex", dots=1)
    made = create_character(v5_table.ann, name=" Ilse ", species="vampire", traits={"wits": 4}, features=[power])
    mortal = create_character(v5_table.narrator, name="Guard", species="mortal", npc=True, hidden=True)
    assert (made.name, made.player, made.stage, made.features.get()) == ("Ilse", v5_table.ann, Stage.DRAFT, power)
    assert [made.traits[key] for key in ("wits", "strength", "blood_potency")] == [4, 2, 1]
    assert (mortal.player, mortal.stage, "blood_potency" in mortal.traits) == (None, Stage.APPROVED, False)


@pytest.mark.parametrize(
    ("wrong", "refusal"),
    [
        ({"name": " "}, "Name: This field is required"),
        ({"name": "x" * 101}, "at most 100"),
        ({"description": "\0"}, "Null characters"),
        ({"species": "dragon"}, "species"),
        ({"traits": {"wits": 6}}, "from 1 to 5"),
        ({"traits": {"luck": 1}}, "no trait called luck"),
        ({"flags": ["immortal"]}, "cannot have"),
        ({"npc": True}, "make an NPC"),
        ({"hidden": True}, "Only an NPC"),
        ({"approved": True}, "approve a sheet"),
        ({"features": [Feature(kind="merit", name="Rich", dots=11)]}, "0 to 10 dots"),
    ],
)
def test_a_character_that_cannot_be_is_not_made(table, wrong, refusal):
    with pytest.raises(Refused, match=refusal):
        create_character(table.ann, **{"name": "Ilse", "species": "mage"} | wrong)
    assert table.campaign.characters.count() == 3


def test_an_application_is_returned_mended_and_approved_in_one_thread(table, ilse):
    approval.submit(table.ann, character=ilse, text="My first")
    with pytest.raises(Refused, match="Take it back"):
        set_trait(table.ann, character=ilse, key="wits", value=5)
    approval.send_back(table.st, character=ilse, text="Too strong")
    set_trait(table.ann, character=ilse, key="strength", value=1)
    approval.submit(table.ann, character=ilse)
    approval.approve(table.st, character=ilse, seen=ilse.application)

    assert list(ilse.comments.order_by("id").values_list("by__name", "stage", "text")) == [
        ("Ann", "submitted", "My first"),
        ("Sam", "returned", "Too strong"),
        ("Ann", "submitted", ""),
        ("Sam", "approved", ""),
    ]
    told = Notice.objects.order_by("id").values_list("user__username", "text")
    assert list(told)[-2:] == [("Sam", "Ann asks to play Ilse."), ("Ann", "Sam approves Ilse.")]
    assert table.campaign.rulings.count() == 2
    with pytest.raises(Refused, match="no longer possible"):
        approval.send_back(table.st, character=ilse, text="On second thoughts")


def test_only_a_storyteller_approves_and_only_what_they_read(table, ilse, wait):
    approval.submit(table.ann, character=ilse)
    read = ilse.application
    for member in (table.ann, table.narrator):
        with pytest.raises(Refused, match="Only a storyteller"):
            approval.approve(member, character=ilse)
    approval.withdraw(table.ann, character=ilse)
    wait(minutes=1)
    approval.submit(table.ann, character=ilse)
    with pytest.raises(Refused, match="sent in again"):
        approval.approve(table.st, character=ilse, seen=read)
    assert stage(ilse) == Stage.SUBMITTED


def test_without_approval_a_draft_goes_straight_into_play(table, ilse):
    Campaign.objects.update(sheets_need_approval=False)
    approval.submit(table.ann, character=ilse)
    assert (stage(ilse), Notice.objects.count()) == (Stage.APPROVED, 0)


def test_a_player_retires_a_character_and_a_storyteller_brings_them_back(table):
    approval.retire(table.ann, character=table.vera)
    with pytest.raises(Refused, match="Only a storyteller"):
        approval.bring_back(table.ann, character=table.vera)
    assert stage(table.vera) == Stage.RETIRED
    approval.bring_back(table.st, character=table.vera)
    assert stage(table.vera) == Stage.APPROVED


def test_nobody_escapes_a_fight_by_retiring_or_changing_hands(table):
    ledger.hold(table.campaign, table.vera, "fight:1", cause="A fight", lapses_at=None)
    with pytest.raises(Refused, match="cannot be retired during a fight"):
        approval.retire(table.ann, character=table.vera)
    with pytest.raises(Refused, match="cannot be handed over during a fight"):
        approval.hand_over(table.st, character=table.vera, to=None)


@pytest.mark.parametrize(
    ("hands", "owners"),
    [
        ([("ann", None)], (None, None)),
        ([("st", None)], (None, "Ann")),
        ([("ann", "bob")], ("Bob", None)),
        ([("st", "bob"), ("bob", None)], (None, "Ann")),
        ([("st", "bob"), ("st", None)], (None, "Bob")),
        ([("st", None), ("st", "ann")], ("Ann", None)),
    ],
)
def test_a_player_stays_protected_unless_they_gave_the_character_up(table, hands, owners):
    for giver, heir in hands:
        approval.hand_over(getattr(table, giver), character=table.vera, to=heir and getattr(table, heir))
    assert Character.objects.values_list("player__name", "former_player__name").get(pk=table.vera.pk) == owners


def test_a_storyteller_cannot_take_a_players_character_and_so_its_right_to_accept_death(table):
    with pytest.raises(Refused, match="only another storyteller"):
        approval.hand_over(table.st, character=table.vera, to=table.st)
    approval.hand_over(table.st, character=table.vera, to=None)
    with pytest.raises(Refused, match="only another storyteller"):
        approval.hand_over(table.st, character=table.vera, to=table.st)
    approval.hand_over(table.st, character=table.thug, to=table.st)
    assert list(table.st.characters.all()) == [table.thug]


def test_agreed_stakes_do_not_pass_to_the_new_player(table):
    table.scene.parts.update(agreed_stakes=Stakes.KILL)
    approval.hand_over(table.ann, character=table.vera, to=table.bob)
    assert [each.parts.get().agreed_stakes for each in (table.vera, table.milo)] == [None, Stakes.KILL]


def test_a_character_is_handed_only_by_its_player_or_a_storyteller_and_only_to_a_member(table):
    with pytest.raises(Refused, match="Only a storyteller"):
        approval.hand_over(table.bob, character=table.vera, to=table.bob)
    with pytest.raises(Refused, match="not a member"):
        approval.hand_over(table.ann, character=table.vera, to=lay_table(suffix="2").ann)


def test_only_a_character_who_was_never_played_is_deleted(table, ilse):
    for played in (table.vera, table.thug):
        with pytest.raises(Refused, match="has been played"):
            delete_character(table.st, character=played)
    delete_character(table.ann, character=ilse)
    assert sorted(table.campaign.characters.values_list("name", flat=True)) == ["Milo", "Thug", "Vera"]
