"""Bringing a table to a defeat."""

from campaigns.locking import locked
from combat.actions.defeats import compromise, victory
from combat.actions.harm import suffer
from combat.models import Defeat
from scenes.actions.seats import take_seat
from scenes.models import Stakes


def set_stakes(table, stakes, *, agreed=True):
    table.scene.standing_stakes = stakes
    table.scene.save(update_fields=["standing_stakes"])
    table.scene.parts.update(agreed_stakes=stakes if agreed else None)


def wound(table, character, event, victor=None):
    with locked(table.campaign.pk):
        character.refresh_from_db()
        return suffer(table.st, character, event, scene=table.scene, cause="A blow", public="A blow.", victor=victor)


def fell(table, loser=None, *, stakes=Stakes.KILL, victor="vera", agreed=True):
    """Knock Milo out, by default, and return his defeat."""
    loser = loser or table.milo
    set_stakes(table, stakes, agreed=agreed)
    wound(table, loser, {"do": "hit", "successes": 10, "type": "bashing"}, victor and getattr(table, victor))
    return Defeat.objects.filter(loser=loser).latest("id")


def options(*injuries):
    return [{"injuries": [injury], "derangement": "", "terms": ""} for injury in injuries]


def offer(table, defeat, *injuries, by=None):
    return compromise.offer_compromise(
        by or table.ann, defeat=defeat, options=options(*injuries or ("muted", "one_arm"))
    )


def declined(table, defeat, *injuries):
    made = offer(table, defeat, *injuries)
    compromise.decline_offer(table.bob, defeat=defeat, offer_id=made.pk, knowing_it_may_kill=True)


def doom(table):
    """Milo's defeat, with nothing left to do but approve his death."""
    defeat = fell(table)
    declined(table, defeat)
    take_seat(table.st, scene=table.scene)
    victory.declare_coup_de_grace(table.ann, defeat=defeat)
    return defeat


def fresh(record):
    record.refresh_from_db()
    return record
