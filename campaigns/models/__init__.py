from campaigns.models.campaign import CLOCK_TERMS, POLICY_TERMS, Campaign, ClockMode, ClockSpan, DeathPolicy
from campaigns.models.discord import Channel, Delivery, Webhook
from campaigns.models.invite import Invite
from campaigns.models.member import ROLE_TERMS, STORYTELLERS, Member, Role, Standing
from campaigns.models.ruling import Ruling
from campaigns.models.tables import CustomInjury, Weapon
from campaigns.models.writing import Announcement, LorePage

__all__ = [
    "CLOCK_TERMS",
    "POLICY_TERMS",
    "ROLE_TERMS",
    "STORYTELLERS",
    "Announcement",
    "Campaign",
    "Channel",
    "ClockMode",
    "ClockSpan",
    "CustomInjury",
    "DeathPolicy",
    "Delivery",
    "Invite",
    "LorePage",
    "Member",
    "Role",
    "Ruling",
    "Standing",
    "Weapon",
    "Webhook",
]
