from scenes.models import Stakes
from tests.api.calling import Bot, at
from tests.combat import fighting
from tests.combat.beating import set_stakes


def strike(bot, table, attacker, target, **options):
    weapon = table.campaign.weapons.filter(innate=True).first()
    return bot.post(at(table, "attacks"), attacker_id=attacker.pk, target_id=target.pk, weapon_id=weapon.pk, **options)


def waiting(bot):
    return [(task["label"], task["scene_id"]) for task in bot.get("/me/waiting")["tasks"]]


def bound(board):
    return {each["name"]: each["stakes"] for each in board["fight"]["fighters"]}


def test_stakes_bind_only_those_who_agree_to_what_they_were_shown(table, ann, bob, st):
    board = ann.post(at(table, "fight"), stakes="injury", character_ids=[table.vera.pk, table.milo.pk])
    fight = f"fights/{board['fight']['id']}"
    milo = f"{fight}/fighters/{table.milo.pk}"
    assert (bound(board), waiting(bob)) == ({"Vera": "injury", "Milo": None}, [("Stakes to agree", table.scene.pk)])
    assert st.refused(f"{milo}/agree", stakes="injury")["message"] == "Milo is not yours to play."
    assert bound(bob.post(f"{milo}/agree", stakes="injury")) == {"Vera": "injury", "Milo": "injury"}

    ann.post(f"{fight}/stakes", stakes="kill")
    assert bob.refused(f"{milo}/agree", stakes="injury")["rule"] == "stakes"
    assert bound(bob.post(f"{milo}/decline")) == {"Vera": "kill", "Milo": "injury"}
    assert bound(ann.post(f"{fight}/fighters", character_ids=[table.thug.pk]))["Thug"] == "kill"
    assert "Milo" not in bound(bob.post(f"{milo}/take-back"))
    assert st.post(f"{fight}/end") == {"fight": None, "attacks": []}


def test_turns_pass_and_a_fight_ends_by_agreement(table, ann, bob):
    fight = f"fights/{fighting.start(table).pk}"
    ann.post(f"{fight}/fighters/{table.vera.pk}/initiative", initiative=99)
    board = ann.post(f"{fight}/fighters/{table.vera.pk}/end-turn")["fight"]
    assert (board["turn_id"], [each["initiative"] for each in board["fighters"]]) == (table.milo.pk, [99, None])
    assert [each["would_end"] for each in ann.post(f"{fight}/agree-to-end")["fight"]["fighters"]] == [True, False]
    assert bob.post(f"{fight}/agree-to-end")["fight"] is None


def test_standing_stakes_are_agreed_and_a_fight_is_left(table, bob):
    set_stakes(table, Stakes.INJURY, agreed=False)
    cast = bob.post(at(table, f"cast/{table.milo.pk}/agree"), stakes="injury")["cast"]
    assert {each["name"]: each["agreed_stakes"] for each in cast} == {"Milo": "injury", "Thug": None, "Vera": None}
    fight = fighting.start(table, others=[table.thug])
    assert bound(bob.call("DELETE", f"fights/{fight.pk}/fighters/{table.milo.pk}")).keys() == {"Vera", "Thug"}


def test_an_attack_waits_for_its_answer_and_then_does_what_the_preview_said(table, ann, bob):
    fighting.start(table)
    made = strike(ann, table, table.vera, table.milo, typed=3, shown_as="a fist")
    attack = f"attacks/{made['id']}"
    assert (made["result"], made["threat"], table.health(table.milo).rough) == (None, None, "unhurt")
    assert waiting(bob)[0] == ("Answer an attack", table.scene.pk)
    assert [(each["id"], each["at_mine"]) for each in bob.get(at(table, "fight"))["attacks"]] == [(made["id"], True)]
    assert ann.refused(f"{attack}/let-land")["rule"] == "consent"
    assert bob.refused(f"{attack}/let-land", seen="stale")["rule"] == "stakes"

    threat = bob.get(attack)["threat"]
    landed = bob.post(f"{attack}/let-land", seen=threat["seen"])
    assert (landed["result"], landed["wound"]["summary"]) == ("landed", threat["preview"]["summary"])
    assert fighting.lost(table, table.milo) == {"bashing": 3}
    assert ann.get(attack)["wound"] is None
    assert bob.refused(f"{attack}/let-land")["message"] == "That attack has already been answered."


def test_a_refusal_names_the_field_as_it_was_sent(table, ann):
    fight = fighting.start(table)
    sword = table.campaign.weapons.filter(innate=False, hazard=False).first()
    blow = {"attacker_id": table.vera.pk, "target_id": table.milo.pk, "weapon_id": sword.pk}
    assert ann.refused(at(table, "attacks"), **blow)["field"] == "weapon_id"
    assert ann.refused(f"fights/{fight.pk}/fighters", character_ids=[])["field"] == "character_ids"


def test_a_blow_is_defended_withdrawn_or_overridden(table, ann, bob, st):
    fighting.start(table)

    def answer(bot, how, **body):
        return bot.post(f"attacks/{strike(ann, table, table.vera, table.milo, typed=3)['id']}/{how}", **body)["result"]

    assert [answer(bob, "defend", typed=3), answer(ann, "withdraw")] == ["missed", "withdrawn"]
    assert answer(st, "override", changes={"type": "lethal"}, amount=1, reason="A ring") == "landed"
    assert fighting.lost(table, table.milo) == {"lethal": 1}


def test_a_hazard_reaches_an_npc_at_once_and_waits_for_a_player(table, st):
    hazard = next(each for each in st.get("weapons")["items"] if each["hazard"])
    made = st.post(at(table, "hazards"), hazard_id=hazard["id"], target_ids=[table.thug.pk, table.milo.pk], amount=1)
    assert [(each["attacker"], each["result"]) for each in made["attacks"]] == [(None, "landed"), (None, None)]


def test_striking_back_sends_a_blow_the_other_way(v5_table):
    table, ann, bob = v5_table, Bot(v5_table.ann), Bot(v5_table.bob)
    set_stakes(table, Stakes.INJURY)
    made = strike(ann, table, table.vera, table.milo, typed=1)
    fists = table.campaign.weapons.filter(innate=True).first()
    assert bob.post(f"attacks/{made['id']}/strike-back", weapon_id=fists.pk, typed=4)["result"] == "missed"
    [back] = ann.get(at(table, "fight"))["attacks"]
    assert (back["attacker"]["name"], back["summary"], back["at_mine"]) == ("Milo", "4 against 1", True)


def test_both_sides_can_spend_willpower(v5_table):
    table, ann, bob = v5_table, Bot(v5_table.ann), Bot(v5_table.bob)
    set_stakes(table, Stakes.INJURY)
    bob.post(f"attacks/{strike(bob, table, table.milo, table.thug)['id']}/reroll", dice=[0])
    attack = f"attacks/{strike(ann, table, table.vera, table.milo, typed=9)['id']}"
    assert bob.post(f"{attack}/defend", look_first=True)["result"] is None
    assert bob.post(f"{attack}/reroll-defence", dice=[0])["result"] == "landed"
    assert fighting.lost(table, table.milo, track=1) == {"superficial": 2}


def test_in_a_live_game_only_a_storyteller_calls_several_levels(larp_table):
    table, ann = larp_table, Bot(larp_table.ann)
    set_stakes(table, Stakes.INJURY)
    fists = table.campaign.weapons.filter(innate=True).first()
    blow = {"attacker_id": table.vera.pk, "target_id": table.milo.pk, "weapon_id": fists.pk}
    assert ann.refused(at(table, "attacks"), **blow, typed=3)["field"] == "typed"
