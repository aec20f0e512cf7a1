from django.urls import URLPattern, URLResolver, include, path

from campaigns.models import Channel
from campaigns.views import audit, clock, discord, founding, invites, members, settings, tables, writing

member_routes = [
    path("", members.member_list, name="members"),
    path("invites/", invites.invitations, name="invites"),
    path("invites/new/", invites.new_invite, name="new_invite"),
    path("invites/<int:invite_id>/revoke/", invites.revoke_invite, name="revoke_invite"),
    path("hand-over/", members.hand_over, name="hand_over"),
    path("leave/", members.leave, name="leave"),
    path("accept-policy/", members.accept_policy, name="accept_policy"),
    path("limits/", members.limits, name="limits"),
    path("<int:member_id>/", members.change_role, name="change_role"),
    path("<int:member_id>/remove/", members.remove_member, name="remove_member"),
    path("<int:member_id>/lift-ban/", members.lift_ban, name="lift_ban"),
    path("<int:member_id>/invite/", invites.new_invite, name="claim_invite"),
]

settings_routes = [
    path("", settings.overview, name="settings"),
    path("description/", settings.describe, name="describe"),
    path("play/", settings.play, name="play"),
    path("house-rules/", settings.house_rules, name="house_rules"),
    path("death-policy/", settings.death_policy, name="death_policy"),
    path("archive/", settings.archive, name="archive"),
    path("reopen/", settings.reopen, name="reopen"),
    path("clock/", clock.show, name="clock"),
    path("clock/set/", clock.change, name="set_clock"),
    path("clock/pause/", clock.pause, {"paused": True}, name="pause_clock"),
    path("clock/resume/", clock.pause, {"paused": False}, name="resume_clock"),
    path("clock/advance/", clock.advance, name="advance_clock"),
    path("clock/nightfall/", clock.to_nightfall, name="to_nightfall"),
    path("clock/date/", clock.story_date, name="story_date"),
    path("weapons/", tables.weapons, name="weapons"),
    path("weapons/new/", tables.edit_weapon, name="new_weapon"),
    path("weapons/<int:weapon_id>/", tables.edit_weapon, name="edit_weapon"),
    path("weapons/<int:weapon_id>/remove/", tables.remove_weapon, name="remove_weapon"),
    path("injuries/", tables.injuries, name="injuries"),
    path("injuries/new/", tables.edit_injury, name="new_injury"),
    path("injuries/<int:injury_id>/", tables.edit_injury, name="edit_injury"),
    path("injuries/<int:injury_id>/remove/", tables.remove_injury, name="remove_injury"),
    path("traits/", tables.traits, name="traits"),
    path("traits/new/", tables.add_trait, name="new_trait"),
    path("traits/remove/", tables.remove_trait, name="remove_trait"),
    path("audit/", audit.audit_trail, name="audit"),
    path("discord/", discord.channels, name="discord"),
    *(path(f"discord/{each}/", discord.press, {"channel": each}, name=f"discord_{each}") for each in Channel),
    *(path(f"discord/{each}/connect/", discord.connect, {"channel": each}, name=f"connect_{each}") for each in Channel),
]

campaign_routes: list[URLPattern | URLResolver] = [
    path("members/", include(member_routes)),
    path("settings/", include(settings_routes)),
    path("announcements/", writing.announcements, name="announcements"),
    path("announcements/new/", writing.announce, name="announce"),
    path("announcements/<int:announcement_id>/edit/", writing.edit_announcement, name="edit_announcement"),
    path("announcements/<int:announcement_id>/edit/remove/", writing.remove_announcement, name="remove_announcement"),
    path("lore/", writing.lore, name="lore"),
    path("lore/new/", writing.edit_lore, name="new_lore"),
    path("lore/<int:page_id>/", writing.lore_page, name="lore_page"),
    path("lore/<int:page_id>/edit/", writing.edit_lore, name="edit_lore"),
    path("lore/<int:page_id>/edit/remove/", writing.remove_lore, name="remove_lore"),
]

app_name = "campaigns"
urlpatterns = [
    path("campaigns/new/", founding.new_campaign, name="new"),
    path("join/<slug:code>/", invites.join, name="join"),
    path("c/<int:campaign_id>/", include(campaign_routes)),
]
