import pytest
from django.utils import timezone

from campaigns.models import Member, Role
from characters.access import visible_characters
from characters.models import Character
from pages.prepared import MOST_VALUES, prepared
from tests.factories import CharacterFactory
from tests.table import lay_table


@prepared
def known(member):
    return visible_characters(member).order_by("name")


@prepared
def named(ids, since, *, most):
    return (
        Character.objects.filter(pk__in=ids, created_at__gt=since).order_by("id").values_list("name", flat=True)[:most]
    )


def names(member):
    return [each.name for each in known(member)]


def test_each_person_gets_their_own_rows_as_they_are_now(table):
    other = lay_table(suffix="2")
    CharacterFactory(campaign=table.campaign, name="Lurker", hidden=True)
    CharacterFactory(player=table.ann, name="Draft", stage="draft")
    cast = ["Milo", "Thug", "Vera"]
    assert [names(each) for each in (table.st, table.ann, table.bob, other.st)] == [
        ["Draft", "Lurker", *cast],
        ["Draft", *cast],
        cast,
        cast,
    ]
    table.bob.role = Role.NARRATOR
    table.milo.name = "Miles"
    table.milo.save(update_fields=["name"])
    assert names(table.bob) == ["Lurker", "Miles", "Thug", "Vera"]


def test_rows_know_the_record_that_they_were_reached_from(table, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert all(each.campaign is table.ann.campaign for each in known(table.ann))


def test_lists_times_and_keywords_answer_as_the_orm_does(table):
    ids, before = [table.vera.pk, table.milo.pk], table.campaign.created_at
    assert named(ids, before, most=5) == ["Vera", "Milo"]
    assert named(ids, before, most=1) == ["Vera"]
    assert named(ids[1:], before, most=5) == ["Milo"]
    assert named(ids, timezone.now(), most=5) == []
    assert named([], before, most=5) == []
    assert named(ids * MOST_VALUES, before, most=5) == ["Vera", "Milo"]


def test_an_id_too_large_for_the_database_finds_nothing(db):
    assert prepared(lambda pk: Character.objects.filter(pk=pk))(10**30) == []


def test_a_query_cannot_keep_the_time_or_one_persons_details(table):
    with pytest.raises(TypeError, match="more than its arguments"):
        prepared(lambda: Character.objects.filter(created_at__lt=timezone.now()))()
    with pytest.raises(Member.DoesNotExist):
        prepared(lambda member: Character.objects.filter(name=member.name))(table.ann)
