from django.urls import include, path

from combat.views import answers, attacks, fights

in_a_scene = [
    path("fight/", fights.start, name="start_fight"),
    path("attack/<int:character_id>/", attacks.attack, name="attack"),
    path("attack/<int:character_id>/preview/", attacks.preview, name="preview_attack"),
    path("surrender/<int:character_id>/", fights.surrender, name="surrender"),
    path("hazard/", fights.hazard, name="hazard"),
    path("extras/", fights.extras, name="extras"),
]
of_a_fighter = [
    path("", fights.fighter_menu, name="fighter"),
    path("agree/", fights.agree, name="agree_to_stakes"),
    path("decline/", fights.decline, name="decline_stakes"),
    path("take-back/", fights.take_back, name="take_back_agreement"),
    path("end-turn/", fights.end_turn, name="end_turn"),
    path("initiative/", fights.initiative, name="initiative"),
    path("leave/", fights.leave, name="leave_fight"),
]
of_a_fight = [
    path("bring-in/", fights.bring_in, name="bring_in"),
    path("stakes/", fights.change_stakes, name="change_stakes"),
    path("agree-to-end/", fights.agree_to_end, name="agree_to_end"),
    path("end/", fights.end, name="end_fight"),
]
of_an_attack = [
    path("withdraw/", attacks.withdraw, name="withdraw_attack"),
    path("reroll/", attacks.reroll, name="reroll_attack"),
    path("land/", answers.let_land, name="let_land"),
    path("defend/", answers.defend, name="defend"),
    path("defence/", answers.defence, name="defence"),
    path("defence/reroll/", answers.reroll, name="reroll_defence"),
    path("strike-back/", answers.strike_back, name="strike_back"),
    path("resolve/", answers.resolve, name="resolve_attack"),
    path("override/", answers.override, name="override_blow"),
]
urlpatterns = [
    path("scenes/<int:scene_id>/", include(in_a_scene)),
    path("fights/<int:fight_id>/", include(of_a_fight)),
    path("fights/<int:fight_id>/fighters/<int:character_id>/", include(of_a_fighter)),
    path("attacks/<int:attack_id>/", include(of_an_attack)),
]
