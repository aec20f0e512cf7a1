"""Marker words are planted, and then every read is made with every id."""

import re
from itertools import product

import pytest

from combat.actions.defeats import compromise
from combat.actions.fights import answers
from combat.models import Attack, Defeat
from scenes.models import Stakes
from tests.api.calling import Bot, at, operations
from tests.combat import beating, fighting
from tests.factories import CharacterFactory, SceneFactory

# The rule set names every species and weapon to everyone.
PUBLIC_TABLES = ("/rules", "/weapons")
MARKERS = {
    "whispered": {"st", "ann"},
    "secretroll": {"st"},
    "lurker": {"st", "narrator"},
    "vampire": {"st", "ann"},
    "ownnotes": {"st", "ann"},
    "concepted": {"st", "ann"},
    "ledgernote": {"st", "ann"},
    "stnotes": {"st"},
    "torn-out": {"st", "ann"},
    "secretblade": {"st", "ann"},
    "privatetitle": {"st"},
    "privatepost": {"st"},
    "undrafted": {"st", "ann"},
}


def plant(table):
    ann, st, vera = Bot(table.ann), Bot(table.st), table.vera
    vera.notes, vera.storyteller_notes, vera.concept = "ownnotes", "stnotes", "concepted"
    vera.save(update_fields=["notes", "storyteller_notes", "concept"])
    CharacterFactory(player=table.ann, name="Undrafted", stage="draft")
    fighting.hide(table.thug)
    beating.set_stakes(table, Stakes.INJURY)
    crypt = SceneFactory(opened_by=table.st, title="privatetitle", private=True)
    st.post(f"scenes/{crypt.pk}/posts", kind="narration", text="privatepost")
    ann.post(at(table, "posts"), kind="whisper", text="whispered")
    st.post(at(table, "rolls"), character_id=table.thug.pk, traits=["wits"], purpose="secretroll", secret=True)
    st.post(at(table, "posts"), kind="speech", character_id=table.thug.pk, text="I wait.")
    ann.post(f"characters/{vera.pk}/moves", move="hit", scene_id=table.scene.pk, reason="ledgernote")

    table.campaign.weapons.create(name="secretblade", profile=table.campaign.weapons.first().profile)
    fighting.start(table)
    fighting.attack(table, vera, table.milo, using="secretblade")
    fighting.attack(table, table.thug, table.milo, typed=1)
    answers.let_land(table.ann, attack=fighting.attack(table, table.thug, vera, typed=60))
    compromise.offer_compromise(table.st, defeat=Defeat.objects.get(), options=beating.options("muted"))


def everything_read_by(member):
    campaign, bot = member.campaign, Bot(member)
    ids = {
        "campaign_id": [campaign.pk],
        **{
            f"{name}_id": list(getattr(campaign, f"{name}s").values_list("pk", flat=True))
            for name in ("character", "scene", "attack", "defeat")
        },
    }
    read = []
    for method, path in operations():
        if method == "GET" and not path.endswith(PUBLIC_TABLES):
            names = re.findall(r"{(\w+)}", path)
            for chosen in product(*(ids[name] for name in names)):
                response = bot.send("GET", path.format(**dict(zip(names, chosen, strict=True))))
                assert response.status_code in (200, 404)
                # An NPC can pick up any weapon, so that list is the campaign's.
                read.append(re.sub(r'"attacks_with":\[.*?]', "", response.text))
    return "".join(read).lower()


@pytest.mark.parametrize("role", ["st", "narrator", "ann", "bob"])
def test_each_secret_reaches_exactly_those_who_may_know_it(table, role):
    plant(table)
    read = everything_read_by(getattr(table, role))
    assert {word for word in MARKERS if word in read} == {word for word, roles in MARKERS.items() if role in roles}


def test_an_attack_from_hiding_gives_away_no_id(table, bob, ann):
    plant(table)
    attack = f"attacks/{Attack.objects.get(attacker=table.thug, target=table.milo).pk}"
    assert bob.get(attack)["attacker"] == {"id": None, "name": "Someone unseen"}
    assert ann.send("GET", attack).status_code == 404


def test_a_hidden_npc_is_refused_just_as_one_that_does_not_exist(table, ann):
    fighting.hide(table.thug)
    hidden, absent = (
        ann.refused(at(table, "fight"), stakes="injury", character_ids=[table.vera.pk, pk])
        for pk in (table.thug.pk, 10**9)
    )
    assert hidden == absent


def test_a_whisper_reaches_its_recipient_and_not_a_narrator(table, ann, bob):
    ann.post(at(table, "posts"), kind="whisper", text="Run", recipient_ids=[table.bob.pk, table.bob.pk])
    assert [(each["text"], each["heard_by"]) for each in bob.get(at(table, "log"))["entries"]] == [("Run", "Bob")]
    assert Bot(table.narrator).get(at(table, "log"))["entries"] == []


def test_open_sheets_show_the_species_and_keep_the_notes(table, bob):
    plant(table)
    table.campaign.open_sheets = True
    table.campaign.save(update_fields=["open_sheets"])
    vera = bob.get(f"characters/{table.vera.pk}")
    assert (vera["species"], vera["sheet"]["notes"], vera["sheet"]["storyteller_notes"]) == ("vampire", None, None)


def test_aid_tells_the_helper_only_the_rough_condition(v5_table):
    table, bob = v5_table, Bot(v5_table.bob)
    moves = f"characters/{table.vera.pk}/moves"
    aid = bob.get(f"{moves}?scene_id={table.scene.pk}")["items"][0]["key"]
    assert bob.post(moves, move=aid, scene_id=table.scene.pk) == {"rough": "unhurt", "condition": None, "entry": None}
