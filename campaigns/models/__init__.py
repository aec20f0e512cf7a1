from campaigns.models.campaign import Campaign, ClockMode, ClockSpan, DeathPolicy
from campaigns.models.member import Member, Role, Standing
from campaigns.models.ruling import Ruling
from campaigns.models.tables import CustomInjury, Weapon

__all__ = [
    "Campaign",
    "ClockMode",
    "ClockSpan",
    "CustomInjury",
    "DeathPolicy",
    "Member",
    "Role",
    "Ruling",
    "Standing",
    "Weapon",
]
