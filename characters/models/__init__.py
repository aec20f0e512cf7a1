from characters.models.character import Character, Feature, FeatureKind, Stage
from characters.models.ledger import Hold, LedgerEntry

__all__ = ["Character", "Feature", "FeatureKind", "Hold", "LedgerEntry", "Stage"]
