from campaigns.locking import locked
from characters.actions import ledger
from combat.actions.defeats import death
from tests.combat.beating import fell
from tests.combat.fighting import hide


def test_healing_is_said_to_resume_only_when_the_last_pause_ends(table):
    with locked(table.campaign.pk):
        for key in ("first", "second"):
            ledger.hold(table.campaign, table.milo, key, cause="Paused", lapses_at=None)
        for key in ("first", "second"):
            ledger.release(table.campaign, table.milo, key)
    causes = list(table.milo.ledger.order_by("id").values_list("cause", flat=True))
    assert causes[2:] == ["One pause in healing ends, but another holds", "Healing resumes"]


def test_the_cast_says_no_more_of_the_dead_than_that(table, visit):
    defeat, st = fell(table, table.thug), visit(table.st)
    status = table.health(table.thug).condition.status_name
    assert status in st.get(table.scene.get_absolute_url()).context["cast_rows"]
    death.kill_npc(table.st, defeat=defeat, reason="Bled out")
    rows = st.get(table.scene.get_absolute_url()).context["cast_rows"]
    assert (">dead<" in rows, status in rows) == (True, False)


def test_the_memorial_names_the_victor_as_such_unless_hidden(table, visit):
    defeat = fell(table, victor="thug")
    death.accept_death(table.bob, character=table.milo)
    death.attend(table.st, defeat=defeat)
    death.approve_death(table.st, defeat=defeat)
    ann = visit(table.ann)
    shown = ann.get(table.url("memorial/")).text
    assert ("The victor was Thug." in shown, "Witnessed by Vera." in shown) == (True, True)
    hide(table.thug)
    assert "Lurker" not in ann.get(table.url("memorial/")).text
