import pytest

from accounts.deletion import delete_account
from accounts.models import Notice, User
from campaigns.actions import members, notify, settings
from campaigns.actions.founding import found_campaign
from campaigns.models import Member, Role, Standing
from campaigns.queries.limits import Limits, lines_and_veils
from rules.explanation import Refused
from tests.factories import MemberFactory, UserFactory
from tests.table import lay_table


def roles(table):
    return dict(table.campaign.members.active().values_list("name", "role"))


def test_nobody_raises_their_own_role_or_manages_their_betters(table):
    deputy = MemberFactory(campaign=table.campaign, name="Dee", role=Role.STORYTELLER)
    before = roles(table)

    for actor, member, role in [
        (table.ann, table.ann, Role.NARRATOR),
        (table.narrator, table.ann, Role.NARRATOR),
        (deputy, deputy, Role.HEAD),
        (deputy, table.ann, Role.STORYTELLER),
        (deputy, table.st, Role.PLAYER),
    ]:
        with pytest.raises(Refused, match="Only a"):
            members.change_role(actor, member=member, role=role)
    with pytest.raises(Refused, match="Only a head"):
        members.remove_member(deputy, member=table.st, reason="A coup")
    members.change_role(deputy, member=table.ann, role=Role.NARRATOR)

    assert roles(table) == before | {"Ann": Role.NARRATOR}
    assert table.campaign.rulings.get().text == "Dee makes Ann a narrator."


def test_the_last_head_must_hand_over_before_going(table):
    for going in (
        lambda: members.leave_campaign(table.st),
        lambda: members.change_role(table.st, member=table.st, role=Role.PLAYER),
        lambda: delete_account(table.st.user),
    ):
        with pytest.raises(Refused, match="Hand it over"):
            going()

    members.hand_over_campaign(table.st, to=table.ann)
    assert (roles(table)["Sam"], roles(table)["Ann"]) == (Role.STORYTELLER, Role.HEAD)
    members.leave_campaign(table.st)
    assert "Sam" not in roles(table)


def test_someone_removed_loses_sight_of_the_campaign_and_never_reads_why(table, visit):
    visit(table.st).post(table.url(f"members/{table.ann.pk}/remove/"), {"reason": "Reported by Bob"})

    assert visit(table.ann).get(table.url("members/")).status_code == 404
    assert [notice.text for notice in table.ann.user.notices.all()] == ["You were removed from Ashford by Night."]
    assert "Ann" not in visit(table.bob).get(table.url("members/?former")).text
    assert "Ann" in visit(table.st).get(table.url("members/?former")).text
    assert "Reported by Bob" in visit(table.st).get(table.url("settings/audit/?q=ann&kind=members")).text
    assert "Reported by Bob" not in visit(table.st).get(table.url("settings/audit/?kind=clock")).text


def test_a_member_of_another_campaign_cannot_be_managed(table, visit):
    other = lay_table(suffix="2").ann
    response = visit(table.st).post(table.url(f"members/{other.pk}/"), {"role": Role.HEAD})
    assert (response.status_code, Member.objects.get(pk=other.pk).role) == (404, Role.PLAYER)


def test_a_harsher_policy_is_put_to_each_player_every_time(table, visit):
    def asked():
        return 'value="storyteller"' in visit(table.ann).get(table.url()).text

    settings.set_death_policy(table.st, death_policy="storyteller")
    assert asked()
    visit(table.ann).post(table.url("members/accept-policy/"), {"policy": "storyteller"})
    assert not asked()
    settings.set_death_policy(table.st, death_policy="consent")
    with pytest.raises(Refused, match="changed again"):
        members.accept_policy(table.ann, policy="storyteller")
    settings.set_death_policy(table.st, death_policy="storyteller")
    assert asked()


def test_an_archived_campaign_is_frozen_but_can_be_left_and_reopened(table):
    settings.archive_campaign(table.st)
    with pytest.raises(Refused, match="archived"):
        members.change_role(table.st, member=table.ann, role=Role.NARRATOR)
    with pytest.raises(Refused, match="Only a head"):
        settings.reopen_campaign(table.ann)
    members.leave_campaign(table.bob)

    settings.reopen_campaign(table.st)
    members.change_role(table.st, member=table.ann, role=Role.NARRATOR)
    assert roles(table) == {"Sam": Role.HEAD, "Nell": Role.NARRATOR, "Ann": Role.NARRATOR}


def test_lines_and_veils_are_merged_sorted_and_leave_with_their_writer(table):
    members.set_limits(table.ann, lines="spiders\r\n\r\nHarm to children", veils="torture")
    members.set_limits(table.bob, lines=" Spiders ", veils="harm to children\nDrowning")
    members.set_limits(table.narrator, lines="Clowns", veils="")
    members.leave_campaign(table.narrator)

    assert lines_and_veils(table.campaign) == Limits(["Harm to children", "Spiders"], ["Drowning", "Torture"])


def rename(user, name):
    user.username = name
    user.save()


def test_a_deleted_account_leaves_its_characters_and_none_of_its_names(table, wait):
    members.set_limits(table.ann, lines="Spiders", veils="")
    notify.record_ruling(table.st, "sheet", "Sam hands Annabel to Ann.", "Ann asked")
    notify.tell_storytellers(table.campaign, "Ann calls.", table.url())
    wait(minutes=1)
    rename(table.ann.user, "Nan")
    wait(minutes=1)
    members.change_role(table.st, member=table.ann, role=Role.NARRATOR)
    assert roles(table)["Nan"] == Role.NARRATOR

    delete_account(table.ann.user)

    assert list(table.campaign.rulings.order_by("id").values_list("text", "reason")) == [
        ("Sam hands Annabel to a former member.", "a former member asked"),
        ("Sam makes a former member a narrator.", ""),
    ]
    assert Notice.objects.get().text == "a former member calls."
    gone = Member.objects.get(characters=table.vera)
    assert (gone.name, gone.former_names, gone.lines, gone.standing) == ("A former member", [], "", Standing.LEFT)


def test_taking_a_name_before_leaving_is_no_way_to_edit_the_record(table, wait):
    notify.record_ruling(table.st, "death", "Sam approves the death of Milo.")
    wait(minutes=1)
    rename(table.ann.user, "death")
    delete_account(table.ann.user)
    assert table.campaign.rulings.get().text == "Sam approves the death of Milo."


def test_a_campaign_of_one_is_archived_with_its_founders_account(db):
    founder = found_campaign(UserFactory(), name="Alone", ruleset="v5", death_policy="consent")
    delete_account(founder.user)
    founder.campaign.refresh_from_db()
    assert (User.objects.count(), bool(founder.campaign.archived_at)) == (0, True)
