import pytest

from campaigns.actions import members
from campaigns.actions.invites import join_campaign, make_invite, revoke_invite
from campaigns.actions.settings import archive_campaign, set_death_policy
from campaigns.models import Member, Role, Standing
from nightledger.transfer.unpacking import unpack
from rules.explanation import Refused
from tests.factories import CharacterFactory, MemberFactory, UserFactory
from tests.transfer.archives import packed, zipped


def join(user, invite):
    return join_campaign(user, invite=invite, policy=invite.campaign.death_policy)


def test_a_newcomer_goes_from_the_link_through_sign_up_and_accepts_the_policy(v5_table, client):
    link = make_invite(v5_table.st, role=Role.NARRATOR).get_absolute_url()
    details = {
        "username": "Ida",
        "email": "ida@example.com",
        "password1": "a quiet crypt",
        "password2": "a quiet crypt",
    }

    assert v5_table.campaign.policy_terms in client.get(link).text
    assert client.post("/accounts/signup/", details | {"next": link}).url == link
    assert list(client.post(link, {"policy": "storyteller"}).context["form"].errors) == ["accept"]
    assert client.post(link, {"policy": "storyteller", "accept": "on"}).url == v5_table.url()

    ida = Member.objects.get(name="Ida")
    assert (ida.role, ida.accepted_policy) == (Role.NARRATOR, "storyteller")


@pytest.mark.parametrize("end", ["expired", "revoked", "used", "maker demoted", "maker gone", "archived"])
def test_a_link_that_has_ended_shows_nothing_and_admits_nobody(table, client, wait, end):
    maker = MemberFactory(campaign=table.campaign, role=Role.STORYTELLER)
    invite = make_invite(maker, days=1, single_use=True)
    {
        "expired": lambda: wait(days=1),
        "revoked": lambda: revoke_invite(table.st, invite=invite),
        "used": lambda: join(UserFactory(), invite),
        "maker demoted": lambda: members.change_role(table.st, member=maker, role=Role.PLAYER),
        "maker gone": lambda: members.leave_campaign(maker),
        "archived": lambda: archive_campaign(table.st),
    }[end]()

    response = client.get(invite.get_absolute_url())
    assert (response.status_code, "Ashford" in response.text, dict(client.session)) == (410, False, {})
    with pytest.raises(Refused):
        join(UserFactory(), invite)


def test_nobody_accepts_a_policy_that_they_were_not_shown(table):
    invite = make_invite(table.st)
    set_death_policy(table.st, death_policy="storyteller")
    with pytest.raises(Refused, match="has just changed"):
        join_campaign(UserFactory(), invite=invite, policy="consent")


def test_a_link_never_raises_a_members_role(table):
    invite = make_invite(table.st, role=Role.HEAD)
    assert join(table.ann.user, invite).role == Role.PLAYER

    members.leave_campaign(table.ann)
    with pytest.raises(Refused, match="need a new one"):
        join(table.ann.user, invite)


def test_only_a_head_makes_or_sees_a_link_for_a_storyteller(table, visit):
    deputy = MemberFactory(campaign=table.campaign, role=Role.STORYTELLER)
    secret, common = make_invite(table.st, role=Role.STORYTELLER), make_invite(table.st)

    page = visit(deputy).get(table.url("members/invites/")).text
    assert (secret.single_use, secret.code in page, common.code in page) == (True, False, True)
    for actor, role in [(deputy, Role.STORYTELLER), (table.narrator, Role.PLAYER)]:
        with pytest.raises(Refused, match="Only a"):
            make_invite(actor, role=role)


def test_the_removed_need_a_new_link_and_the_banned_cannot_use_one(table, wait):
    old = make_invite(table.st)
    members.remove_member(table.st, member=table.ann, reason="Away")
    members.remove_member(table.st, member=table.bob, reason="Cruel", ban=True)
    wait(minutes=1)
    new = make_invite(table.st)

    for user, invite, why in [(table.ann.user, old, "need a new one"), (table.bob.user, new, "banned")]:
        with pytest.raises(Refused, match=why):
            join(user, invite)
    members.lift_ban(table.st, member=table.bob)
    assert [join(each.user, new) for each in (table.ann, table.bob)] == [table.ann, table.bob]


def test_a_claim_gives_one_person_the_characters_and_the_invitations_role(table):
    ghost = MemberFactory(campaign=table.campaign, user=None, role=Role.HEAD, standing=Standing.UNCLAIMED)
    character = CharacterFactory(player=ghost)
    first, second = (make_invite(table.st, claims=ghost) for _ in range(2))

    with pytest.raises(Refused, match="a place in this campaign already"):
        join(table.ann.user, first)
    ida = join(UserFactory(username="Ida"), first)

    assert (ida.name, ida.role, list(ida.characters.all())) == ("Ida", Role.PLAYER, [character])
    with pytest.raises(Refused, match="already been used"):
        join(UserFactory(), second)
    with pytest.raises(Refused, match="not waiting to be claimed"):
        make_invite(table.st, claims=table.bob)


def test_a_player_gets_their_character_back_in_a_restored_campaign(table, visit):
    head = unpack(UserFactory(), zipped(packed(table.st)), as_exporter=False)
    home, ann = head.campaign.get_absolute_url(), visit(table.ann)
    url = f"{home}members/{head.campaign.members.get(name='Ann').pk}/invite/"

    assert url in visit(head).get(f"{home}members/").text
    visit(head).post(url, {"role": Role.PLAYER, "days": 7})
    ann.post(head.campaign.invites.get().get_absolute_url(), {"policy": "consent", "accept": "on"})
    assert [health.character.name for health in ann.get(home).context["characters"]] == ["Vera"]
