from nightledger.api.resources.scenes import PAGE as SCENES_PAGE
from scenes.actions import posts
from scenes.queries.log import PAGE
from tests.api.calling import Bot, at, texts
from tests.factories import SceneFactory


def test_entering_a_scene_needs_agreement_to_its_standing_stakes(table, st, ann):
    scene = st.post("scenes", title="The Pit", standing_stakes="kill")
    cast = f"scenes/{scene['id']}/cast"
    assert "not agreed" in ann.refused(cast, character_id=table.vera.pk, agreed_stakes="injury")["message"]
    [part] = ann.post(cast, character_id=table.vera.pk, agreed_stakes="kill")["cast"]
    assert (part["name"], part["player"], part["agreed_stakes"], part["mine"]) == ("Vera", "Ann", "kill", True)
    assert [each["agreed_stakes"] for each in ann.post(f"{cast}/{table.vera.pk}/take-back")["cast"]] == [None]
    assert ann.call("DELETE", f"{cast}/{table.vera.pk}")["cast"] == []


def test_an_invitation_opens_a_private_scene(table, st, ann):
    scene = f"scenes/{st.post('scenes', title='The Crypt', private=True)['id']}"
    assert ann.send("GET", scene).status_code == 404
    st.post(f"{scene}/invite", character_ids=[table.vera.pk])
    assert ann.get(scene)["title"] == "The Crypt"


def test_a_seated_storyteller_is_present_until_idle(table, st, ann, wait):
    assert ann.refused(at(table, "seat"))["message"] == "Only a storyteller can take the storyteller's seat."
    assert st.post(at(table, "seat"))["storytellers"] == [{"id": table.st.pk, "name": "Sam", "present": True}]
    wait(minutes=16)
    assert [each["present"] for each in ann.get(at(table))["storytellers"]] == [False]
    assert st.call("DELETE", at(table, "seat"))["storytellers"] == []


def test_a_pause_stops_play_and_names_nobody(table, ann, bob, st):
    assert ann.post(at(table, "pause"))["paused"] is True
    assert "paused" in bob.refused(at(table, "rolls"), character_id=table.milo.pk, traits=["wits"])["message"]
    assert "Ann" not in str(st.get(at(table, "log")))
    assert st.post(at(table, "resume"))["paused"] is False


def test_pages_of_scenes_leave_none_out_and_closed_ones_are_apart(table, st):
    made = [SceneFactory(opened_by=table.st).pk for _ in range(SCENES_PAGE + 1)]
    st.post(at(table, "close"))
    first = st.get("scenes")
    last = st.get(first["next"])
    assert ([each["id"] for each in first["items"] + last["items"]], last["next"]) == (made[::-1], None)
    assert [each["id"] for each in st.get("scenes?closed=true")["items"]] == [table.scene.pk]


def test_a_follower_gets_each_entry_once_and_then_its_edits_deletions_and_undoing(table, ann, bob, st):
    written = [posts.post(table.ann, scene=table.scene, kind="aside", text=str(n))[0] for n in range(PAGE + 1)]
    wound = ann.post(f"characters/{table.vera.pk}/moves", move="hit", scene_id=table.scene.pk)["entry"]
    marked = table.scene.entries.get(ledger_entry=wound["id"]).text
    first = bob.get(at(table, "log"))
    second = bob.get(at(table, f"log?after={first['cursor']}"))
    assert texts(first) + texts(second) == [*map(str, range(PAGE + 1)), marked]
    assert (first["more"], second["more"]) == (True, False)

    ann.call("PUT", at(table, f"posts/{written[0].pk}"), {"text": "Nought"})
    ann.call("DELETE", at(table, f"posts/{written[1].pk}"))
    st.post(f"characters/{table.vera.pk}/ledger/{wound['id']}/undo", reason="A slip")
    changes = bob.get(at(table, f"log?after={second['cursor']}"))
    assert [(e["id"], e["text"], e["edited"], e["deleted"], e["undone"]) for e in changes["entries"][:3]] == [
        (written[0].pk, "Nought", True, False, False),
        (written[1].pk, "", False, True, False),
        (second["entries"][-1]["id"], marked, False, False, True),
    ]
    assert bob.get(at(table, f"log?after={changes['cursor']}"))["entries"] == []

    latest = bob.get(at(table, "history"))
    earliest = bob.get(at(table, f"history?before={latest['entries'][0]['seq']}"))
    assert (latest["more"], earliest["more"], texts(earliest)) == (True, False, ["Nought", "", "2"])


def test_a_post_speaks_only_for_ones_own_character_and_can_roll(table, ann):
    speech = {"kind": "speech", "text": "I leap.\n/roll dexterity + athletics"}
    assert (
        ann.refused(at(table, "posts"), character_id=table.milo.pk, **speech)["message"] == "Milo is not yours to play."
    )
    entries = ann.post(at(table, "posts"), character_id=table.vera.pk, **speech)["entries"]
    assert [(each["kind"], each["character"]["name"]) for each in entries] == [("speech", "Vera"), ("roll", "Vera")]


def test_a_typed_result_is_marked(table, ann):
    entry = ann.post(at(table, "typed-rolls"), character_id=table.vera.pk, successes=3, purpose="the lock")
    assert (entry["text"], entry["typed_in"]) == ("Vera rolls for “the lock”: 3 successes.", True)


def test_a_reroll_costs_willpower_and_is_allowed_once(v5_table):
    table, bob = v5_table, Bot(v5_table.bob)
    first = bob.post(at(table, "rolls"), character_id=table.milo.pk, traits=["wits"], bonus=2)
    assert (len(first["detail"]["dice"]), first["may_reroll"]) == (table.milo.traits["wits"] + 2, True)
    again = bob.post(at(table, f"rolls/{first['id']}/reroll"), dice=[0])
    assert [die["face"] for die in again["detail"]["dice"][1:]] == [die["face"] for die in first["detail"]["dice"][1:]]
    assert bob.get(f"characters/{table.milo.pk}/health")["condition"]["tracks"][1]["wounds"] == {"superficial": 1}
    assert "That roll stands" in bob.refused(at(table, f"rolls/{first['id']}/reroll"), dice=[0])["message"]
