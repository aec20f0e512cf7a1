from django.urls import URLPattern, URLResolver, include, path

from scenes.views import cast, downloads, page, posts, rolls, safety, scenes

app_name = "scenes"

_entry = [
    path("", posts.entry_menu, name="entry"),
    path("edit/", posts.edit_post, name="edit_post"),
    path("delete/", posts.delete_post, name="delete_post"),
    path("reroll/", rolls.reroll, name="reroll"),
    path("report/", safety.make_report, name="report_entry"),
]
_scene: list[URLPattern | URLResolver] = [
    path("", page.scene_page, name="scene"),
    path("post/", posts.post, name="post"),
    path("read/", page.mark_read, name="mark_read"),
    path("listeners/", posts.listeners, name="listeners"),
    path("help/", posts.composer_help, name="help"),
    path("roll/", rolls.roll, name="roll"),
    path("roll/typed/", rolls.type_in, name="type_in"),
    path("enter/", cast.enter, name="enter"),
    path("invite/", cast.invite, name="invite"),
    path("cast/add/", cast.add_npcs, name="add_npcs"),
    path("cast/<int:character_id>/leave/", cast.leave, name="leave"),
    path("cast/<int:character_id>/agree/", cast.agree, name="agree"),
    path("cast/<int:character_id>/take-back/", cast.take_back, name="take_back"),
    path("seat/", cast.take_seat, name="take_seat"),
    path("seat/leave/", cast.leave_seat, name="leave_seat"),
    path("pause/", safety.pause, name="pause"),
    path("resume/", safety.resume, name="resume"),
    path("limits/", safety.limits, name="limits"),
    path("report/", safety.make_report, name="make_report"),
    path("details/", scenes.change_scene, name="change"),
    path("close/", scenes.close_scene, name="close"),
    path("reopen/", scenes.reopen_scene, name="reopen"),
    path("log.md", downloads.download, {"suffix": "md"}, name="markdown"),
    path("log.html", downloads.download, {"suffix": "html"}, name="html"),
    path("entries/<int:entry_id>/", include(_entry)),
]
urlpatterns = [
    path("c/<int:campaign_id>/scenes/<int:scene_id>/", include(_scene)),
    path("c/<int:campaign_id>/scenes/", scenes.scene_list, name="list"),
    path("c/<int:campaign_id>/scenes/new/", scenes.new_scene, name="new"),
    path("c/<int:campaign_id>/reports/<int:report_id>/", safety.report_page, name="report"),
    path("c/<int:campaign_id>/reports/<int:report_id>/resolve/", safety.resolve_report, name="resolve_report"),
]
