from campaigns.actions import clock, members, settings
from campaigns.models import Member, Role
from tests.proofs.matrix.people import MEMBERS, NARRATOR, PLAYERS, ST

ADDRESS = "https://discord.com/api/webhooks/1/a"  # only stored, and then undone


def reading_the_campaign(world, table, at):
    yield at.page("overview:campaign reference:campaign_rules search:search combat:memorial", MEMBERS)
    yield at.page("campaigns:members campaigns:announcements campaigns:lore campaigns:lore_page", MEMBERS)
    yield at.reads("get_campaign list_members get_rules list_weapons list_injuries", MEMBERS)
    yield at.page("campaigns:settings campaigns:clock campaigns:audit campaigns:discord campaigns:invites", ST)
    yield at.page("campaigns:weapons campaigns:injuries campaigns:traits", ST)


def membership(world, table, at):
    yield at.form("campaigns:limits", MEMBERS)
    yield at.form("campaigns:leave", MEMBERS, PLAYERS | NARRATOR)
    yield at.form("campaigns:new_invite campaigns:remove_member", ST)
    yield at.form("campaigns:change_role", ST, role=Role.NARRATOR)
    yield at.button("campaigns:revoke_invite", ST)
    away = Member.objects.create(campaign=table.campaign, name="Away", standing="unclaimed")
    yield at(member_id=away.pk).form("campaigns:claim_invite", ST)
    settings.set_death_policy(table.st, death_policy="storyteller")
    yield at.button("campaigns:accept_policy", MEMBERS, policy="storyteller")
    removed = table.campaign.members.get(standing="removed")
    members.remove_member(table.st, member=removed, reason="For good", ban=True)
    yield at(member_id=removed.pk).button("campaigns:lift_ban", ST)
    yield at.form("campaigns:hand_over", ST)


def changing_settings(world, table, at):
    yield at.form("campaigns:describe", ST, description="A city")
    yield at.form("campaigns:play", ST, answer_hours="48")
    yield at.form("campaigns:house_rules", ST, **{next(iter(table.campaign.rules.house_rules)): "on"})
    yield at.form("campaigns:death_policy", ST, death_policy="storyteller")
    yield at.form("campaigns:new_weapon campaigns:edit_weapon campaigns:remove_weapon campaigns:new_trait", ST)
    yield at.form("campaigns:new_injury campaigns:edit_injury campaigns:remove_injury", ST)
    yield at.button("campaigns:remove_trait", ST, key=table.campaign.custom_traits[0]["key"])
    yield at.button("campaigns:discord_storytellers campaigns:discord_members", ST, do="disconnect")
    yield at.form("campaigns:connect_storytellers campaigns:connect_members", ST, url=ADDRESS)
    yield at.form("campaigns:announce campaigns:edit_announcement campaigns:remove_announcement", ST)
    yield at.form("campaigns:new_lore campaigns:edit_lore campaigns:remove_lore campaigns:archive", ST)
    settings.archive_campaign(table.st)
    yield at.button("campaigns:reopen", ST)


def keeping_time(world, table, at):
    yield at.form("campaigns:set_clock", ST, nightfall_hour="20")
    yield at.button("campaigns:pause_clock", ST)
    clock.pause_clock(table.st, paused=True)
    yield at.button("campaigns:resume_clock", ST)
    clock.pause_clock(table.st, paused=False)
    clock.set_clock(table.st, clock_mode="story", zone="UTC", nightfall_hour=18)
    yield at.form("campaigns:advance_clock campaigns:story_date", ST)
    yield at.button("campaigns:to_nightfall", ST)
