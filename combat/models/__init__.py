from combat.models.attack import Attack, Means, Result
from combat.models.death import Death, Grounds
from combat.models.defeat import Defeat, Ending, Offer, OfferState, Turn
from combat.models.fight import Fight, FightEnding, Fighter, Footing

__all__ = [
    "Attack",
    "Death",
    "Defeat",
    "Ending",
    "Fight",
    "FightEnding",
    "Fighter",
    "Footing",
    "Grounds",
    "Means",
    "Offer",
    "OfferState",
    "Result",
    "Turn",
]
