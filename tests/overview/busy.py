"""A campaign in which one of everything waits for a storyteller."""

from datetime import timedelta

from django.utils import timezone

from campaigns.locking import locked
from characters.actions import approval, experience, ledger
from characters.models import Character, Stage
from characters.queries.experience import purchases
from combat.actions.defeats import compromise, death, review, victory
from combat.models import Call, Defeat
from scenes.actions.safety import report_scene
from scenes.actions.seats import leave_seat
from scenes.models import Stakes
from tests.combat.beating import fell, offer
from tests.factories import CharacterFactory


def fill_desk(table):
    """Made from least urgent to most, so that the desk's order cannot be the order of arrival."""

    def cast(name):
        character = CharacterFactory(player=table.bob, name=name)
        table.scene.parts.create(character=character)
        return character

    experience.award_experience(table.st, characters=[table.vera], amount=20, reason="The first night")
    table.vera.refresh_from_db()
    strength = next(code for code, each in purchases(table.campaign, table.vera).items() if each.key == "strength")
    experience.request_spend(table.ann, character=table.vera, purchase=strength, cost=12, note="She trained.")

    newcomer = CharacterFactory(player=table.ann, name="Ida", concept="Night nurse", stage=Stage.DRAFT)
    approval.submit(table.ann, character=newcomer, text="My second character.")

    scarred = cast("Tess")
    with locked(table.campaign.pk):
        ledger.record(table.campaign, scarred, {"do": "injure", "injury": "muted"}, by=table.st, cause="A compromise")
    Character.objects.filter(pk=scarred.pk).update(treatment_due_at=timezone.now())

    silent = fell(table, cast("Silas"), stakes=Stakes.INJURY)
    offer(table, silent)
    Defeat.objects.filter(pk=silent.pk).update(answer_by=timezone.now() - timedelta(minutes=1))

    report_scene(table.bob, scene=table.scene, text="That went past my line.")

    ended = death.accept_death(table.bob, character=cast("Abel"))
    death.attend(table.st, defeat=ended)
    review.appeal_death(table.bob, death=death.approve_death(table.st, defeat=ended), reason="I misread the button.")

    beaten = fell(table, stakes=Stakes.INJURY)
    compromise.pick_option(table.bob, defeat=beaten, offer_id=offer(table, beaten).pk, number=1)

    death.accept_death(table.bob, character=cast("Dora"))

    if table.scene.seats.exists():
        leave_seat(table.st, scene=table.scene)
    victory.call_storyteller(table.ann, defeat=fell(table, cast("Cato")))
    Call.objects.create(campaign=table.campaign, by=table.ann, place="By the old oak")
