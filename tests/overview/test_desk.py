import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions.settings import archive_campaign
from campaigns.models import Member, Role
from characters.actions.approval import submit
from characters.models import Stage
from combat.models import Attack
from nightledger.overview.views import OF_A_KIND
from tests.combat.fighting import attack, start
from tests.factories import CharacterFactory, MemberFactory
from tests.overview.busy import fill_desk
from tests.table import lay_table

KINDS = [
    "Call",
    "Call",
    "Death",
    "Compromise",
    "Appeal",
    "Report",
    "Stalled defeat",
    "Treatment",
    "Application",
    "Spend",
]


@pytest.fixture
def busy(table, wait):
    fill_desk(table)
    return table


def items(client, query=""):
    return client.get(f"/desk/{query}").context["items"]


def test_the_desk_is_most_urgent_first_and_says_what_is_needed_to_decide(busy, visit):
    response = visit(busy.st).get("/desk/")

    assert [item.kind for item in response.context["items"]] == KINDS
    needed = [
        "By the old oak",
        "The player accepts the death.",
        "-2 on attack or defence rolls",
        "I misread the button.",
        "That went past my line.",
        "The answer time ran out.",
        "Crushed throat (muted): untreated",
        "characters/?show=torpor",
        "Mortal. Night nurse",
        "My second character.",
        "For 12 of their 20 unspent experience.",
    ]
    assert [words for words in needed if words not in response.text] == []


def test_everything_but_a_death_is_decided_in_place(busy, visit):
    st = visit(busy.st)
    answers = dict.fromkeys(["reason", "resolution"], "So ruled") | {"injury": "muted"}
    for item in items(st):
        for step in item.steps[:1]:
            response = st.post(step.url, answers | {"seen": step.seen}, headers={"HX-Request": "true"})
            lands = item.url if step.label == "Take my seat" else None
            assert (item.kind, response.status_code < 300, response.get("HX-Redirect")) == (item.kind, True, lands)

    assert [item.title for item in items(st)] == ["A storyteller must rule on the fate of Dora"]


def test_only_the_storytellers_of_a_running_campaign_see_its_items(busy, visit):
    elsewhere = lay_table(suffix="2").st
    MemberFactory(campaign=busy.campaign, user=elsewhere.user)
    gone = MemberFactory(campaign=busy.campaign, role=Role.STORYTELLER, standing="removed")

    assert [items(visit(each)) for each in (busy.ann, busy.narrator, elsewhere, gone)] == [[], [], [], []]
    archive_campaign(busy.st)
    assert items(visit(busy.st)) == []


def test_more_campaigns_and_items_cost_no_more_queries(busy, visit):
    def costs():
        for member, url in [(busy.st, "/desk/"), (busy.bob, "/")]:
            client = visit(member)
            with CaptureQueriesContext(connection) as queries:
                client.get(url)
            yield len(queries)

    alone = list(costs())
    second = lay_table(suffix="2")
    fill_desk(second)
    for theirs, ours in [(second.st, busy.st), (second.bob, busy.bob)]:
        Member.objects.filter(pk=theirs.pk).update(user=ours.user)

    assert list(costs()) == alone
    assert len(items(visit(busy.st))) == 2 * len(KINDS)


def test_a_long_pile_shows_its_oldest_until_the_rest_are_asked_for(table, visit):
    names = [f"Applicant {number}" for number in range(OF_A_KIND + 1)]
    for name in names:
        submit(table.ann, character=CharacterFactory(player=table.ann, name=name, stage=Stage.DRAFT))
    titles, st = [f"Ann asks to play {name}" for name in names], visit(table.st)

    assert [item.title for item in items(st)] == titles[:-1]
    assert "Show the rest" in st.get("/desk/").text
    assert [item.title for item in items(st, "?all")] == titles


def test_an_attack_comes_to_the_desk_only_when_its_answer_is_overdue(table, visit):
    start(table)
    blow, st = attack(table, table.vera, table.milo, typed=3), visit(table.st)
    assert items(st) == []

    Attack.objects.filter(pk=blow.pk).update(reminded=True)
    [item] = items(st)
    assert item.title == "Milo has not answered Vera's attack"
    assert "Answer for Milo" in st.get(item.steps[0].url).text
