"""Ann's Vera beats Bob's Milo."""

from combat.actions.defeats import compromise, death, review, victory
from scenes.actions.seats import take_seat
from scenes.models import Stakes
from tests.combat import beating
from tests.proofs.matrix.people import ANN, BOB, MEMBERS, ST
from tests.proofs.matrix.world import named

OPTIONS = [*beating.options("muted", "one_arm"), {"injuries": [], "derangement": "", "terms": named("Exile")}]


def a_compromise(world, table, at):
    defeat = beating.fell(table, stakes=Stakes.INJURY)
    at = at(defeat_id=defeat.pk, number=0)
    yield at.reads("list_defeats get_defeat", MEMBERS)
    yield at.form("combat:spare", MEMBERS, ANN | ST)
    yield at.writes("spare", ANN | ST)
    yield at.form("combat:offer", MEMBERS, ANN | ST, injuries=["muted", "one_arm"])
    yield at.writes("offer_compromise", ANN | ST, options=OPTIONS)
    offer = compromise.offer_compromise(table.ann, defeat=defeat, options=OPTIONS)
    at = at(offer_id=offer.pk)
    yield at.page("combat:defeat", MEMBERS)
    yield at.form("combat:pick combat:decline", BOB)
    yield at.writes("pick_option", BOB, number=0)
    yield at.writes("decline_offer", BOB)
    yield at.form("combat:counter", MEMBERS, BOB, injuries="one_leg")
    yield at.writes("counter_offer", BOB, injuries=["one_leg"])
    compromise.counter_offer(table.bob, defeat=defeat, option=OPTIONS[-1] | {"injuries": ["one_leg"]})
    yield at.button("combat:answer_counter", ANN, answer="yes")
    yield at.writes("answer_counter", ANN, accepted=True)
    compromise.answer_counter(table.ann, defeat=defeat, accepted=True)
    yield at.button("combat:approve_compromise approve_compromise send_back", ST)
    yield at.form("combat:send_back", ST)


def no_compromise(world, table, at):
    defeat = beating.fell(table, stakes=Stakes.INJURY, victor=None)
    at = at(defeat_id=defeat.pk)
    yield at.form("combat:claim", MEMBERS, ANN, claimant=table.vera.pk)
    yield at.writes("claim_victory", ANN, claimant_id=table.vera.pk)
    victory.claim_victory(table.ann, defeat=defeat, claimant=table.vera)
    yield at.button("combat:answer_claim", BOB | ST, answer="yes")
    yield at.writes("answer_claim", BOB | ST, confirmed=True)
    victory.answer_claim(table.bob, defeat=defeat, confirmed=True)
    beating.declined(table, defeat)
    yield at.form("combat:impose", ST)
    yield at.writes("impose_injury", ST, injury="muted")


def a_kill(world, table, at):
    defeat = beating.fell(table)
    at = at(defeat_id=defeat.pk, character_id=table.milo.pk)
    yield at.button("combat:call_for_coup_de_grace call_storyteller", ANN)
    yield at.button("combat:sit_for_death attend_defeat", ST)
    take_seat(table.st, scene=table.scene)
    yield at.form("combat:coup_de_grace", MEMBERS, ANN)
    yield at.writes("declare_coup_de_grace", ANN)
    yield at.form("combat:extreme_circumstance", ST)
    yield at.writes("declare_extreme_circumstance", ST)
    yield at.form("combat:accept_death", MEMBERS, BOB)
    yield at.writes("accept_death", BOB)
    death.accept_death(table.bob, character=table.milo)
    yield at.page("combat:defeat", MEMBERS)
    yield at.button("combat:take_back_acceptance take_back_acceptance", BOB)
    yield at.form("combat:approve_death combat:refuse_death", ST)
    yield at.writes("approve_death refuse_death", ST)
    grave = death.approve_death(table.st, defeat=defeat)
    yield at.form("combat:epitaph", MEMBERS, BOB | ST)
    yield at.writes("write_epitaph", BOB | ST)
    yield at.form("combat:appeal", MEMBERS, BOB)
    yield at.writes("appeal_death", BOB)
    review.appeal_death(table.bob, death=grave, reason=named("A slip"))
    yield at.form("combat:uphold_death combat:reverse_death", ST)
    yield at.writes("uphold_death reverse_death", ST)
    at = at(defeat_id=beating.fell(table, table.thug).pk)
    yield at.form("combat:kill_npc", ST)
    yield at.writes("kill_npc", ST)
