from characters.models.character import Character, Feature, FeatureKind, Stage
from characters.models.experience import ExperienceEntry, Spend, SpendState
from characters.models.history import Change, Comment
from characters.models.ledger import Hold, LedgerEntry

__all__ = [
    "Change",
    "Character",
    "Comment",
    "ExperienceEntry",
    "Feature",
    "FeatureKind",
    "Hold",
    "LedgerEntry",
    "Spend",
    "SpendState",
    "Stage",
]
