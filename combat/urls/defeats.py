from django.urls import include, path

from combat.views import compromises, deaths, defeats, memorial, undo

of_a_defeat = [
    path("", defeats.screen, name="defeat"),
    path("spare/", defeats.spare, name="spare"),
    path("claim/", defeats.claim, name="claim"),
    path("claim/answer/", defeats.answer_claim, name="answer_claim"),
    path("call/", defeats.call, name="call_for_coup_de_grace"),
    path("coup-de-grace/", defeats.coup_de_grace, name="coup_de_grace"),
    path("offer/", compromises.offer, name="offer"),
    path("offers/<int:offer_id>/pick/<int:number>/", compromises.pick, name="pick"),
    path("offers/<int:offer_id>/decline/", compromises.decline, name="decline"),
    path("counter/", compromises.counter, name="counter"),
    path("counter/answer/", compromises.answer_counter, name="answer_counter"),
    path("compromise/approve/", compromises.approve, name="approve_compromise"),
    path("compromise/send-back/", compromises.send_back, name="send_back"),
    path("compromise/impose/", compromises.impose, name="impose"),
    path("seat/", deaths.sit, name="sit_for_death"),
    path("death/take-back/", deaths.take_back, name="take_back_acceptance"),
    path("death/approve/", deaths.approve, name="approve_death"),
    path("death/npc/", deaths.kill_npc, name="kill_npc"),
    path("death/refuse/", deaths.refuse, name="refuse_death"),
    path("death/epitaph/", memorial.epitaph, name="epitaph"),
    path("death/appeal/", memorial.appeal, name="appeal"),
    path("death/uphold/", memorial.uphold, name="uphold_death"),
    path("death/reverse/", memorial.reverse, name="reverse_death"),
]

urlpatterns = [
    path("defeats/<int:defeat_id>/", include(of_a_defeat)),
    path("memorial/", memorial.memorial, name="memorial"),
    path("ledger/<int:entry_id>/undo/", undo.undo, name="undo"),
    path("characters/<int:character_id>/accept-death/", deaths.accept, name="accept_death"),
    path("characters/<int:character_id>/extreme/", deaths.circumstance, name="extreme_circumstance"),
]
