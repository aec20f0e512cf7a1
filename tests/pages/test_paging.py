import pytest
from django.contrib.contenttypes.models import ContentType

from pages.paging import paged

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("order", [("-id",), ("app_label", "id"), ("-app_label", "model")])
def test_pages_hold_every_row_once_even_across_ties(rf, order):
    rows, seen, address = ContentType.objects.all(), [], "/list/?q=kept"
    while address:
        assert "q=kept" in address
        page = paged(rf.get(address), rows, order, size=2)
        seen += page
        address = page.next_url
    assert len(seen) > 4
    assert seen == list(rows.order_by(*order))


@pytest.mark.parametrize("cursor", ["", "1", "\0", "a:b", "🦇"])
def test_a_mangled_cursor_gives_the_first_page(rf, cursor):
    rows = ContentType.objects.all()
    assert paged(rf.get("/", {"after": cursor}), rows, size=2).items == list(rows.order_by("-id")[:2])
