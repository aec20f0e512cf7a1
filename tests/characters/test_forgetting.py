from accounts.deletion import delete_account
from campaigns.models import Role
from characters.actions.approval import hand_over
from combat.actions.moves import make_move
from combat.actions.undo import undo_entry
from tests.factories import MemberFactory


def test_a_deleted_account_leaves_no_name_in_a_sheets_history_or_ledger(table, wait):
    deputy = MemberFactory(campaign=table.campaign, name="Dee", role=Role.STORYTELLER)
    wait(minutes=1)
    hand_over(table.st, character=table.milo, to=deputy)
    hand_over(deputy, character=table.milo, to=table.ann)
    wound = make_move(table.ann, character=table.milo, move="hit", inputs={})
    undo_entry(deputy, entry=wound, reason="A slip")

    delete_account(deputy.user)

    assert [str(change) for change in table.milo.changes.order_by("id")] == [
        "Player: Bob → a former member",
        "Player: a former member → Ann",
    ]
    assert table.milo.ledger.latest("id").cause == "a former member undoes: Mark a wound"
