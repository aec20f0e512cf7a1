import pytest
from django.apps import apps
from django.utils import timezone

from characters.actions import ledger
from characters.actions.approval import comment
from characters.actions.experience import award_experience, request_spend
from characters.actions.features import add_feature
from characters.models import Character
from tests.factories import UserFactory


@pytest.fixture
def admin(visit, db):
    return visit(UserFactory(is_staff=True, is_superuser=True))


def test_every_model_is_listed_and_searched_and_only_sheets_can_be_saved(table, admin):
    vera = table.vera
    add_feature(table.st, character=vera, kind="merit", name="Allies")
    comment(table.ann, character=vera, text="Hello")
    award_experience(table.st, characters=[vera], amount=5, reason="Play")
    request_spend(table.ann, character=vera, purchase="trait:brawl:0", cost=3)
    ledger.hold(table.campaign, vera, "fight:1", cause="A fight", lapses_at=None)

    savable = []
    for model in apps.get_app_config("characters").get_models():
        url = f"/admin/characters/{model._meta.model_name}/"
        (found,) = admin.get(url, {"q": "Vera"}).context["cl"].result_list
        if 'name="_save"' in admin.get(f"{url}{found.pk}/change/").text:
            savable.append(model.__name__)
    assert savable == ["Character", "Feature"]


def test_the_admin_edits_words_and_nothing_that_a_death_depends_on(table, admin):
    data = {"name": "Verity", "died_at_0": "2027-01-01", "died_at_1": "00:00", "player": "", "species": "mortal"}
    admin.post(f"/admin/characters/character/{table.vera.pk}/change/", data)
    row = Character.objects.values_list("name", "died_at", "player", "species").get(pk=table.vera.pk)
    assert row == ("Verity", None, table.ann.pk, "vampire")


def test_the_admin_cannot_touch_the_dead(table, admin):
    feature = add_feature(table.st, character=table.vera, kind="merit", name="Allies")
    Character.objects.filter(pk=table.vera.pk).update(died_at=timezone.now())
    data = {"name": "Changed", "character": table.vera.pk, "kind": "merit", "dots": 1, "post": "yes"}
    for record in (f"character/{table.vera.pk}", f"feature/{feature.pk}"):
        for deed in ("change", "delete"):
            assert admin.post(f"/admin/characters/{record}/{deed}/", data).status_code == 403
    admin.post("/admin/characters/feature/add/", data)
    assert list(table.vera.features.values_list("character__name", "name")) == [("Vera", "Allies")]
