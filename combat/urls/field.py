from django.urls import include, path

from combat.views import field, moves, objects, sessions

of_an_object = [
    path("", objects.page, name="object"),
    path("strike/", objects.strike, name="strike_object"),
    path("strike/<int:character_id>/", objects.strike, name="strike_object_as"),
    path("ask/", objects.ask, name="ask_owner"),
    path("answer/", objects.answer, name="answer_for_object"),
    path("repair/", objects.repair, name="repair_object"),
    path("rule/", objects.rule, name="rule_on_object"),
    path("remove/", objects.remove, name="remove_object"),
]

urlpatterns = [
    path("characters/<int:character_id>/moves/<slug:move>/", moves.move, name="move"),
    path("characters/<int:character_id>/moves/<slug:move>/preview/", moves.preview, name="preview_move"),
    path("scenes/<int:scene_id>/cast/<int:character_id>/moves/", moves.menu, name="scene_moves"),
    path("scenes/<int:scene_id>/cast/<int:character_id>/moves/<slug:move>/", moves.move, name="scene_move"),
    path("scenes/<int:scene_id>/objects/new/", objects.place, name="place_object"),
    path("objects/<int:object_id>/", include(of_an_object)),
    path("sessions/start/", sessions.start, name="start_session"),
    path("sessions/end/", sessions.end, name="end_session"),
    path("sessions/wake/", sessions.wake, name="wake"),
    path("field/", field.screen, name="field"),
    path("field/start/", field.start, name="start_live_game"),
    path("field/games/<int:scene_id>/join/<int:character_id>/", field.join, name="join_live_game"),
    path("field/characters/<int:character_id>/wound/", field.wound, name="field_wound"),
    path("calls/new/", field.call, name="call_to_the_field"),
    path("calls/withdraw/", field.withdraw_call, name="withdraw_call"),
    path("calls/<int:call_id>/answer/", field.answer_call, name="answer_call"),
]
