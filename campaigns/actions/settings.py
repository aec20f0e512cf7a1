"""How a campaign is run."""

from collections.abc import Collection
from typing import Any

from django.utils import timezone

from accounts.models import Kind
from campaigns.access import require_head, require_storyteller
from campaigns.actions import notify
from campaigns.locking import action, locked
from campaigns.models import DeathPolicy, Member
from rules.explanation import Refused

PLAY_SETTINGS = ("answer_hours", "presence_minutes", "open_sheets", "sheets_need_approval")


@action
def describe_campaign(actor: Member, *, name: str, description: str) -> None:
    require_storyteller(actor, "describe the campaign")
    campaign = actor.campaign
    if name != campaign.name:
        notify.record_deed(actor, "settings", f"renames the campaign from {campaign} to {name}")
    campaign.name, campaign.description = name, description
    campaign.save(update_fields=["name", "description"])


@action
def set_play(actor: Member, **settings: Any) -> None:
    """Takes any of `PLAY_SETTINGS`."""
    require_storyteller(actor, "change how the campaign is played")
    campaign = actor.campaign
    for name in PLAY_SETTINGS:
        old = getattr(campaign, name)
        if (new := settings.get(name, old)) != old:
            setattr(campaign, name, new)
            label = name.replace("_", " ")
            text = _switches(label, new) if isinstance(new, bool) else f"changes the {label} from {old} to {new}"
            notify.record_deed(actor, "settings", text)
            if name == "open_sheets" and new:
                notify.tell_everyone(actor, f"Players’ sheets in {campaign} are now open to every member.")
    campaign.save(update_fields=PLAY_SETTINGS)


@action
def set_house_rules(actor: Member, *, switched_on: Collection[str]) -> None:
    require_storyteller(actor, "change the house rules")
    campaign = actor.campaign
    for key, rule in campaign.rules.house_rules.items():
        if (key in switched_on) != (key in campaign.house_rules):
            notify.record_deed(actor, "settings", _switches(rule.name, key in switched_on))
    campaign.house_rules = [key for key in campaign.rules.house_rules if key in switched_on]
    campaign.save(update_fields=["house_rules"])


@action
def set_death_policy(actor: Member, *, death_policy: str) -> None:
    require_head(actor, "change the death policy")
    campaign = actor.campaign
    if death_policy == campaign.death_policy:
        return
    campaign.death_policy = actor.accepted_policy = death_policy
    campaign.save(update_fields=["death_policy"])
    actor.save(update_fields=["accepted_policy"])
    policy = campaign.get_death_policy_display().lower()
    notify.record_deed(actor, "settings", f"changes the death policy to “{policy}”")
    news = f"Death in {campaign} is now {policy}."
    if death_policy == DeathPolicy.CONSENT:
        # If it is ever made harsher again, everyone is asked again.
        campaign.members.update(accepted_policy=death_policy)
        notify.tell_everyone(actor, news, kind=Kind.RULING)
    else:
        notify.tell_everyone(actor, f"{news} It binds you only once you accept it.", kind=Kind.RULING)


@action
def archive_campaign(actor: Member) -> None:
    require_head(actor, "archive the campaign")
    actor.campaign.archived_at = timezone.now()
    actor.campaign.save(update_fields=["archived_at"])
    notify.record_deed(actor, "settings", "archives the campaign")
    notify.tell_everyone(actor, f"{actor.campaign} is archived. You can still read all of it.")


def reopen_campaign(actor: Member) -> None:
    """Not an `action`, because those refuse an archived campaign."""
    with locked(actor.campaign_id):
        actor.refresh_from_db()
        require_head(actor, "reopen the campaign")
        if not (actor.is_active and actor.campaign.archived_at):
            raise Refused("There is nothing for you to reopen.")
        actor.campaign.archived_at = None
        actor.campaign.save(update_fields=["archived_at"])
        notify.record_deed(actor, "settings", "reopens the campaign")
        notify.tell_everyone(actor, f"{actor.campaign} is open again.")


def _switches(name: str, on: bool) -> str:
    return f"switches “{name}” {'on' if on else 'off'}"
