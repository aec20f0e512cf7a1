from combat.models.death import Death, Grounds
from combat.models.defeat import Defeat, Ending, Offer, OfferState, Turn

__all__ = ["Death", "Defeat", "Ending", "Grounds", "Offer", "OfferState", "Turn"]
