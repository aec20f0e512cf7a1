from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, ClockMode, Member, Role, Weapon
from rules.clock import Span
from rules.registry import RULESETS


@transaction.atomic
def found_campaign(
    user: User,
    *,
    name: str,
    ruleset: str,
    death_policy: str,
    description: str = "",
    clock_mode: str = ClockMode.REAL,
    zone: str = "UTC",
    nightfall_hour: int = 18,
) -> Member:
    """Returns the founder, as the new campaign's head storyteller."""
    rules = RULESETS[ruleset]
    now = int(timezone.now().timestamp())
    span = Span(now, 0, 0, now, running=clock_mode == ClockMode.REAL, zone=zone, nightfall_hour=nightfall_hour)
    campaign = Campaign.objects.create(
        name=name,
        description=description,
        ruleset=ruleset,
        death_policy=death_policy,
        house_rules=[rule.key for rule in rules.house_rules.values() if rule.default],
        clock_mode=clock_mode,
        clock=asdict(span),
    )
    campaign.clock_spans.create(span=campaign.clock)
    Weapon.objects.bulk_create(
        Weapon(campaign=campaign, name=each.name, profile=dict(each.profile), hazard=each.hazard, innate=each.innate)
        for each in rules.weapons
    )
    return campaign.members.create(user=user, name=user.username, role=Role.HEAD, accepted_policy=death_policy)
