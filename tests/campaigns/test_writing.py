from accounts.models import Notice
from campaigns.actions.writing import save_lore


def test_lore_for_storytellers_does_not_exist_for_anyone_else(table, visit):
    secret = save_lore(table.st, title="The Prince’s sire", text="Is alive", storytellers_only=True)
    save_lore(table.st, title="The Docks", text="Wet", storytellers_only=False)

    for member, titles, status in [
        (table.st, ["The Docks", "The Prince’s sire"], 200),
        (table.narrator, ["The Docks"], 404),
        (table.ann, ["The Docks"], 404),
    ]:
        assert [page.title for page in visit(member).get(table.url("lore/")).context["page"]] == titles
        assert visit(member).get(secret.get_absolute_url()).status_code == status


def test_two_writers_never_overwrite_each_other_silently(table, visit):
    page = save_lore(table.st, title="The Docks", text="Wet", storytellers_only=False)
    st, url = visit(table.st), page.get_absolute_url() + "edit/"
    st.post(url, {"title": "The Docks", "text": "Foggy", "version": 1})

    clash = st.post(url, {"title": "The Docks", "text": "Burnt", "version": 1})
    assert (clash.status_code, "Foggy" in clash.text, "Burnt" in clash.text) == (422, True, True)
    assert 'name="version" value="2"' in clash.text
    st.post(url, {"title": "The Docks", "text": "Burnt", "version": [1, 2]})
    assert table.campaign.lore.get().text == "Burnt"


def test_an_announcement_tells_everyone_else_and_is_safe_to_show(table, visit):
    visit(table.st).post(table.url("announcements/new/"), {"title": "Court", "text": "**Friday** <script>x</script>"})

    assert {notice.user.username for notice in Notice.objects.all()} == {"Nell", "Ann", "Bob"}
    assert "<strong>Friday</strong> &lt;script&gt;" in visit(table.ann).get(table.url()).text
    visit(table.st).post(table.url(f"announcements/{table.campaign.announcements.get().pk}/edit/remove/"))
    assert "Friday" not in visit(table.ann).get(table.url("announcements/")).text
