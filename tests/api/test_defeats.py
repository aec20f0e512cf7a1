from scenes.models import Stakes
from tests.api.calling import at
from tests.combat.beating import fell, fresh, set_stakes

TWO_INJURIES = [{"injuries": ["muted"]}, {"injuries": ["one_arm"]}]


def offered(ann, defeat):
    return f"{defeat}/offers/{ann.post(f'{defeat}/offers', options=TWO_INJURIES)['offers'][0]['id']}"


def injuries(table, bob):
    return [each["key"] for each in bob.get(f"characters/{table.milo.pk}/health")["condition"]["injuries"]]


def test_a_compromise_is_offered_picked_sent_back_countered_and_approved(table, ann, bob, st):
    pk = fell(table).pk
    defeat = f"defeats/{pk}"
    assert [task["defeat_id"] for task in ann.get("/me/waiting")["tasks"]] == [pk]
    offer = offered(ann, defeat)
    assert [(each["turn"], each["waits_on_me"]) for each in bob.get("defeats")["items"]] == [("loser", True)]
    assert ann.refused(f"{offer}/pick", number=0)["rule"] == "compromise"
    picked = bob.post(f"{offer}/pick", number=1)
    assert (picked["turn"], picked["death_barred"], picked["offers"][0]["picked"]) == ("approval", True, 1)
    assert [task["defeat_id"] for task in st.get("/me/desk")["tasks"]] == [pk]
    assert st.post(f"{defeat}/compromise/send-back", reason="Too mild")["offers"][0]["reason"] == "Too mild"

    offered(ann, defeat)
    assert bob.post(f"{defeat}/counter", injuries=["one_leg"], terms="A debt")["turn"] == "counter"
    ann.post(f"{defeat}/counter/answer", accepted=True)
    assert st.post(f"{defeat}/compromise/approve")["ending"] == "compromise"
    assert injuries(table, bob) == ["one_leg"]
    assert (bob.get("defeats")["items"], [each["id"] for each in bob.get("defeats?ended=true")["items"]]) == ([], [pk])


def test_a_storyteller_picks_for_a_loser_who_declines_at_injury_stakes(table, ann, bob, st):
    defeat = f"defeats/{fell(table, stakes=Stakes.INJURY).pk}"
    assert bob.post(f"{offered(ann, defeat)}/decline")["turn"] == "stalled"
    assert (st.get(defeat)["imposable"], ann.get(defeat)["imposable"]) == (["muted", "one_arm"], [])
    st.post(f"{defeat}/compromise/impose", injury="muted")
    assert injuries(table, bob) == ["muted"]


def test_a_death_needs_a_knowing_refusal_and_a_storyteller_present_and_can_be_reversed(table, ann, bob, st):
    defeat = f"defeats/{fell(table).pk}"
    assert ann.refused(f"{defeat}/coup-de-grace")["rule"] == "death"
    assert ann.post(f"{defeat}/call")["turn"] == "called"
    assert st.post(f"{defeat}/seat")["storytellers_present"] == ["Sam"]
    assert ann.post(f"{defeat}/coup-de-grace")["checks"] == []
    unmet = [check["text"] for check in st.get(defeat)["checks"] if not check["met"]]
    assert st.refused(f"{defeat}/death/approve")["message"] == unmet[0]

    offer = offered(ann, defeat)
    assert bob.refused(f"{offer}/decline")["field"] == "knowing_it_may_kill"
    bob.post(f"{offer}/decline", knowing_it_may_kill=True)
    assert ann.refused(f"{defeat}/death/approve")["message"] == "Only a storyteller can approve a death."
    assert st.post(f"{defeat}/death/approve")["death"]["grounds"] == "coup_de_grace"
    assert table.health(table.milo).rough == "dead"

    assert bob.post(f"{defeat}/death/epitaph", epitaph="He tried")["death"]["epitaph"] == "He tried"
    assert bob.post(f"{defeat}/death/appeal", reason="Unfair")["death"]["appeal"] == "Unfair"
    assert ann.get(defeat)["death"]["appeal"] is None
    assert st.post(f"{defeat}/death/uphold", reason="It was fair")["death"]["review"] == "It was fair"
    assert st.post(f"{defeat}/death/reverse", reason="It was not")["headline"] == "The death of Milo was reversed"
    assert fresh(table.milo).died_at is None


def test_only_its_player_accepts_a_death_and_can_take_that_back(table, bob, st):
    accept = f"characters/{table.milo.pk}/accept-death"
    assert st.refused(accept)["rule"] == "death"
    asked = bob.post(accept)
    assert (asked["turn"], asked["death_accepted"]) == ("death", True)
    assert bob.post(f"defeats/{asked['id']}/death/take-back")["ending"] == "spared"


def test_a_storyteller_refuses_one_death_and_rules_an_npcs(table, st):
    faced = st.post(f"characters/{table.milo.pk}/extreme-circumstance", reason="The sun", scene_id=table.scene.pk)
    assert st.refused(f"defeats/{faced['id']}/death/npc", reason="Ash")["rule"] == "death"
    assert st.post(f"defeats/{faced['id']}/death/refuse", reason="A cloud")["ending"] == "spared"
    assert st.post(f"defeats/{fell(table, table.thug).pk}/death/npc", reason="Bled out")["ending"] == "death"


def test_nobody_faces_death_in_a_closed_scene_where_no_storyteller_could_sit(table, st):
    st.post(at(table, "close"))
    refusal = st.refused(f"characters/{table.milo.pk}/extreme-circumstance", reason="The sun", scene_id=table.scene.pk)
    assert refusal["message"] == "This scene is closed."


def test_a_surrender_is_claimed_and_spared(table, ann, bob):
    set_stakes(table, Stakes.INJURY)
    defeat = f"defeats/{bob.post(at(table, 'surrender'), character_id=table.milo.pk)['id']}"
    assert ann.post(f"{defeat}/claim", claimant_id=table.vera.pk)["claimant"]["name"] == "Vera"
    assert bob.post(f"{defeat}/claim/answer", confirmed=True)["victor"] == {"id": table.vera.pk, "name": "Vera"}
    assert ann.post(f"{defeat}/spare")["ending"] == "spared"


def test_a_defeat_that_time_has_ended_says_so_without_a_write(table, ann, wait):
    defeat = fell(table)
    wait(days=4)
    assert (ann.get(f"defeats/{defeat.pk}")["ending"], fresh(defeat).ending) == ("spared", "")
