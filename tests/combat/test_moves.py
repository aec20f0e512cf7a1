import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Notice
from campaigns.actions.tables import save_injury
from characters.actions import ledger
from characters.queries.health import DEFEAT_HOLD
from combat.actions.moves import make_move
from combat.models import Footing
from rules.explanation import Refused
from tests.factories import CharacterFactory, SceneFactory

HTMX = {"HX-Request": "true"}


def move(actor, character, key, scene=None, reason="", **inputs):
    return make_move(actor, character=character, move=key, inputs=inputs, scene=scene, reason=reason)


def refusal(*arguments, **inputs):
    with pytest.raises(Refused) as refused:
        move(*arguments, **inputs)
    return refused.value.message, refused.value.field


def offered(response):
    return re.findall(r'hx-get="[^"]*/moves/(\w+)/"', response.text)


def menu_url(table, character):
    return table.url(f"scenes/{table.scene.pk}/cast/{character.pk}/moves/")


def test_a_player_marks_and_heals_their_own_wound(table):
    assert move(table.ann, table.vera, "hit", successes=4, type="bashing").summary == "3 bashing"
    assert move(table.ann, table.vera, "heal", points=2).summary == "Healed 2 bashing"
    assert table.health(table.vera).condition.tracks[0].left == 6
    assert not table.campaign.rulings.exists()
    assert not table.scene.entries.exists()


@pytest.mark.parametrize(
    ("inputs", "field"),
    [
        ({"successes": 0}, "successes"),
        ({"successes": 10**30}, "successes"),
        ({"successes": True}, "successes"),
        ({"successes": "3"}, "successes"),
        ({"type": ["lethal"]}, "type"),
        ({"wyrded": "no"}, "wyrded"),
        ({"dice": [10]}, "dice"),
        ({"do": "override"}, "do"),
    ],
)
def test_inputs_are_checked_against_the_move(table, inputs, field):
    assert refusal(table.ann, table.vera, "hit", **inputs)[1] == field
    assert not table.vera.ledger.exists()


def test_nobody_else_marks_a_players_sheet(table):
    not_yours = ("Vera is not yours to play.", "")
    assert refusal(table.bob, table.vera, "hit", table.scene) == not_yours
    assert refusal(table.narrator, table.vera, "hit") == not_yours
    assert move(table.narrator, table.thug, "hit").summary == "1 bashing"


def test_a_ruling_needs_a_storyteller_and_a_reason_and_is_told(table):
    assert refusal(table.ann, table.vera, "override", reason="Please") == ("Only a storyteller can do that.", "")
    assert refusal(table.st, table.vera, "override", reason=" ") == ("Give a reason.", "reason")
    move(table.st, table.vera, "override", reason="A curse", lethal=2)
    said = "Sam ruled on Vera's health. Override: Set to 2 lethal; "
    ruling = table.campaign.rulings.get()
    assert (ruling.text.startswith(said), ruling.reason) == (True, "A curse")
    assert Notice.objects.get(user=table.ann.user).text == f"{ruling.text}. A curse"


def test_someone_kept_down_cannot_heal(table):
    move(table.ann, table.vera, "hit", successes=3)
    ledger.hold(table.campaign, table.vera, DEFEAT_HOLD, cause="Kept down", lapses_at=None)
    assert refusal(table.ann, table.vera, "heal")[0] == "Vera stays down and unhealed until the defeat is settled."


def test_the_log_does_not_say_which_move_it_was(v5_table):
    table = v5_table
    move(table.ann, table.vera, "feed", table.scene)
    move(table.bob, table.milo, "spend_willpower", table.scene)
    assert [entry.text for entry in table.scene.entries.order_by("seq")] == [
        "Ann notes how Vera is faring. Vera is unhurt.",
        "Bob notes how Milo is faring. Milo is unhurt.",
    ]


def test_a_move_needs_the_character_in_a_scene_that_is_playing(table):
    elsewhere = SceneFactory(opened_by=table.st)
    assert refusal(table.ann, table.vera, "hit", elsewhere)[0] == "Vera is not in this scene."
    table.scene.paused = True
    table.scene.save(update_fields=["paused"])
    assert "paused" in refusal(table.ann, table.vera, "hit", table.scene)[0]


def test_a_friend_in_the_scene_pulls_out_a_stake(v5_table):
    table = v5_table
    move(table.st, table.vera, "override", reason="Staked", staked=True)
    assert refusal(table.bob, table.vera, "unstake")[0] == "Vera is not yours to play."
    move(table.bob, table.vera, "unstake", table.scene)
    assert table.health(table.vera).cannot_act == ""
    assert table.scene.entries.get().text == "Milo tends to Vera. Vera is unhurt."


def test_a_helper_must_be_able_to_act(v5_table):
    table = v5_table
    table.scene.parts.filter(character=table.milo).update(left=True)
    assert refusal(table.bob, table.vera, "unstake", table.scene)[0].startswith("You need a character in this scene")


def test_aid_tells_a_helper_nothing_about_the_patient(v5_table, visit):
    table, bob = v5_table, visit(v5_table.bob)
    move(table.st, table.vera, "override", reason="Starved", status="hunger_torpor")
    move(table.st, table.thug, "override", reason="Beaten", status="incapacitated")
    seen = []
    for patient in (table.vera, table.thug):
        url = menu_url(table, patient)
        answer = bob.post(f"{url}feed_potent/", {"blood_potency": 0}, headers=HTMX)
        told = (answer["X-Toast"], table.scene.entries.latest("seq").text)
        page = bob.get(url, headers=HTMX)
        assert "torpor" not in page.text.lower()
        seen.append((offered(page), answer.status_code, [text.replace(patient.name, "X") for text in told]))
        assert patient.ledger.latest("id").summary == "Nothing came of it"
    assert seen[0] == seen[1]
    assert sorted(seen[0][0]) == ["feed_potent", "unstake"]


def test_only_storytellers_are_offered_rulings(table, visit):
    assert "override" not in offered(visit(table.ann).get(menu_url(table, table.vera)))
    assert "override" in offered(visit(table.st).get(menu_url(table, table.vera)))


def test_a_preview_writes_nothing_and_is_for_the_sheets_keepers(table, visit):
    url = table.url(f"characters/{table.vera.pk}/moves/hit/preview/?successes=2&type=lethal&source=fire")
    assert "<strong>3 aggravated</strong>" in visit(table.ann).get(url).text
    refused = visit(table.bob).get(url, headers=HTMX)
    assert (refused.status_code, refused.text) == (409, "Vera is not yours to play.")
    assert not table.vera.ledger.exists()


def test_a_form_sent_twice_wounds_once_and_shows_the_prompt(table, visit):
    ann, url = visit(table.ann), table.url(f"characters/{table.vera.pk}/moves/hit/")
    form = {"successes": 1, "type": "lethal", "source": "fire", "request_key": "once"}
    assert "Rötschreck" in ann.post(url, form, headers=HTMX).text
    ann.post(url, form, headers=HTMX)
    assert [entry.summary for entry in table.vera.ledger.all()] == ["2 aggravated"]


@pytest.mark.parametrize("ruleset", ["table", "v5_table", "larp_table"])
def test_every_move_offered_has_a_dialog_that_opens(request, ruleset, visit):
    table = request.getfixturevalue(ruleset)
    st = visit(table.st)
    for species in list(table.campaign.rules.species)[:4]:
        character = CharacterFactory(player=table.ann, species=species)
        for each in table.health(character).moves:
            page = st.get(table.url(f"characters/{character.pk}/moves/{each.key}/"), headers=HTMX).text
            assert set(re.findall(r' name="(\w+)"', page)) >= {"reason", *(spec.key for spec in each.inputs)}


def test_a_move_made_from_the_sheet_goes_to_the_running_fight(table):
    fight = table.scene.fights.create(
        campaign=table.campaign, started_by=table.st, stakes=1, lapses_at=timezone.now() + timedelta(hours=1)
    )
    fight.fighters.create(character=table.vera, footing=Footing.FIGHTING)
    move(table.ann, table.vera, "hit", successes=2)
    move(table.bob, table.milo, "hit", successes=2)
    assert [entry.text for entry in table.scene.entries.all()] == ["Ann marks a wound on Vera. Vera is hurt."]


def test_picking_a_cause_fills_in_its_harm_and_names_it_in_the_ledger(table, visit):
    ann, url = visit(table.ann), table.url(f"characters/{table.vera.pk}/moves/hit/")
    page = ann.get(url, {"cause": "Burning torch", "successes": 2, "type": "bashing"}, headers=HTMX).text
    assert ("<strong>3 aggravated</strong>" in page, "Mental attack" in page) == (True, False)
    for source in ("fire", ""):
        ann.post(url, {"cause": "Burning torch", "successes": 1, "type": "lethal", "source": source})
    assert [entry.cause for entry in table.vera.ledger.order_by("id")] == ["Burning torch", "Mark a wound"]


def test_a_storyteller_can_give_one_of_the_campaigns_own_injuries(table, visit):
    save_injury(table.st, name="Branded", description="The town knows.", tags=["social"], penalty=-1)
    key = table.campaign.injuries.get().key
    sam, url = visit(table.st), f"{table.milo.get_absolute_url()}moves/injure/"
    assert f'<option value="{key}">Branded</option>' in sam.get(url, headers=HTMX).text
    assert "Injury: Branded" in sam.get(f"{url}preview/", {"injury": key}).text
    sam.post(url, {"injury": key, "reason": "The moot's sentence"}, headers=HTMX)
    assert [injury.name for injury in table.health(table.milo).condition.injuries] == ["Branded"]
