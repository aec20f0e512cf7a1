from nightledger.overview.desk import queue
from tests.factories import CharacterFactory
from tests.overview.busy import fill_desk


def test_the_desk_is_the_pages_own_and_is_empty_for_a_player(table, st, ann):
    fill_desk(table)
    items, _ = queue([table.st], 10)
    assert len({item.kind for item in items}) > 5
    tasks = st.get("/me/desk")["tasks"]
    assert [(task["text"], task["campaign_id"]) for task in tasks] == [
        (item.title, table.campaign.pk) for item in items
    ]
    assert ann.get("/me/desk") == {"tasks": []}


def test_an_unfinished_sheet_waits_with_its_id(table, ann):
    draft = CharacterFactory(player=table.ann, stage="draft")
    [task] = ann.get("/me/waiting")["tasks"]
    assert (task["label"], task["character_id"], task["scene_id"]) == ("Unfinished sheet", draft.pk, None)
