from pytest_django.asserts import assertContains

from characters.actions import ledger


def test_a_record_of_play_can_be_read_in_the_admin_and_no_more(table, admin_client):
    entry = ledger.note(table.campaign, table.vera, by=table.st, cause="A quiet night")
    entries = "/admin/characters/ledgerentry/"
    assertContains(admin_client.get(entries), "A quiet night")
    for path in ("add/", f"{entry.pk}/change/", f"{entry.pk}/delete/"):
        assert admin_client.post(entries + path, {"post": "yes", "cause": "Forged"}).status_code == 403
    assert table.vera.ledger.get().cause == "A quiet night"
