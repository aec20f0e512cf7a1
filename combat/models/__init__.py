from combat.models.attack import Attack, Means, Result
from combat.models.death import Death, Grounds
from combat.models.defeat import Defeat, Ending, Offer, OfferState, Turn
from combat.models.field import Call, GameSession
from combat.models.fight import Fight, FightEnding, Fighter, Footing
from combat.models.objects import Permission, SceneObject

__all__ = [
    "Attack",
    "Call",
    "Death",
    "Defeat",
    "Ending",
    "Fight",
    "FightEnding",
    "Fighter",
    "Footing",
    "GameSession",
    "Grounds",
    "Means",
    "Offer",
    "OfferState",
    "Permission",
    "Result",
    "SceneObject",
    "Turn",
]
