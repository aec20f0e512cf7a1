"""A scene's fight and unanswered attacks, as one member may see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db import connection
from django.db.models import prefetch_related_objects

from campaigns.models import Member
from characters.access import controls
from characters.models import Character
from characters.queries.health import Health, health_of
from combat.access.fights import may_see_attack, may_withdraw
from combat.models import Attack, Fight, Fighter, Footing
from combat.queries import fights
from combat.queries.attacks import awaiting_answer
from combat.queries.stakes import stakes_for
from combat.queries.threats import Threat
from scenes.models import Scene

MOST_CARDS = 3
ANYTHING_AFOOT = """SELECT EXISTS (SELECT 1 FROM combat_fight WHERE scene_id = %s AND ending = ''),
                           EXISTS (SELECT 1 FROM combat_attack WHERE scene_id = %s AND result = '')"""


@dataclass(frozen=True, slots=True)
class Pending:
    """An attack that waits on somebody else."""

    attack: Attack
    is_own: bool
    can_withdraw: bool
    can_reroll: bool


class Board:
    """`cast` is the health of each character in the scene that the member can see."""

    def __init__(self, member: Member, scene: Scene, cast: Sequence[Health]) -> None:
        self.member, self.scene, self.rules = member, scene, member.campaign.rules
        self.cast = {health.character.pk: health for health in cast}
        self.here = scene.get_absolute_url()
        self.playing = not (scene.closed_at or scene.paused or member.campaign.archived_at)
        # Most scenes are at peace, and every page of them pays for this.
        with connection.cursor() as cursor:
            cursor.execute(ANYTHING_AFOOT, [scene.pk, scene.pk])
            has_fight, has_attacks = cursor.fetchone()
        self.fight = self._fight() if has_fight and not scene.closed_at else None
        self.fighters = self._fighters(self.fight) if self.fight else []
        self.attacks = self._attacks() if has_attacks and not scene.closed_at else []
        self.standing = fights.on_their_feet(self.fighters, cast) if self.fight else []
        self.round, self.turn = fights.whose_turn(self.fight, self.standing) if self.fight else (0, None)

    def _fight(self) -> Fight | None:
        fight = fights.unended_fight(self.scene)
        if fight is None or fight.is_over:
            return None
        fight.campaign = self.member.campaign
        return fight

    def _fighters(self, fight: Fight) -> list[Fighter]:
        seen = [
            each for each in fights.places_in(fight) if each.character_id in self.cast and each.footing != Footing.OUT
        ]
        for fighter in seen:
            fighter.character = self.cast[fighter.character_id].character
        if fight.imposed:
            prefetch_related_objects([each.character for each in seen], "player")
        return fights.in_order(seen)

    def _attacks(self) -> list[Attack]:
        running = (None, self.fight.pk if self.fight else None)
        found = [each for each in awaiting_answer(self.scene) if each.fight_id in running]
        for side in ("attacker", "target"):
            for attack in found:
                if health := self.cast.get(getattr(attack, f"{side}_id")):
                    setattr(attack, side, health.character)
            prefetch_related_objects([each for each in found if getattr(each, f"{side}_id")], side)
        return [each for each in found if may_see_attack(self.member, each) and not each.target.died_at]

    @cached_property
    def own(self) -> list[Fighter]:
        return [each for each in self.fighters if controls(self.member, each.character)]

    @cached_property
    def able(self) -> list[Character]:
        """The member's characters that could strike a blow."""
        cast = (health for health in self.cast.values() if controls(self.member, health.character))
        return [health.character for health in cast if not (health.cannot_act or health.character.defeated)]

    @cached_property
    def takes_part(self) -> bool:
        return any(each.is_fighting for each in self.own)

    @property
    def may_offer_to_end(self) -> bool:
        return any(each.is_fighting and not each.would_end for each in self.own)

    @property
    def bystanders(self) -> list[Character]:
        """The member's characters that are in no fight, where there is one to join or someone to attack."""
        inside = {each.character_id for each in self.fighters}
        return [each for each in self.able if each.pk not in inside] if self.fight or self.attackers else []

    def attack_address(self, character: Character) -> str:
        return f"{self.here}attack/{character.pk}/" if self.playing and character.pk in self.attackers else ""

    @property
    def turn_attack_address(self) -> str:
        return self.attack_address(self.turn.character) if self.turn else ""

    @cached_property
    def ready_address(self) -> str:
        """A player with one character that may attack gets its button by the composer."""
        own = [each for each in self.able if not each.is_npc and each.pk in self.attackers]
        return self.attack_address(own[0]) if len(own) == 1 else ""

    @cached_property
    def attackers(self) -> set[int]:
        """The ids of the member's characters that stakes allow to attack, or that have somebody at their mercy."""
        able = {each.pk for each in self.able}
        if self.scene.standing_stakes or any(health.character.defeated for health in self.cast.values()):
            return able
        return able & {each.character_id for each in self.own if each.is_fighting}

    @property
    def asks(self) -> list[Fighter]:
        return [each for each in self.own if each.asked and each.character in self.able]

    @property
    def own_turn(self) -> Fighter | None:
        return self.turn if self.turn in self.own else None

    @cached_property
    def asked_to_end(self) -> str:
        """Why the member might now end the fight, if there is a reason."""
        if not any(each in self.standing and not each.would_end for each in self.own):
            return ""
        if willing := [each.character.name for each in self.fighters if each.would_end and each not in self.own]:
            return f"{', '.join(willing)} would stop here."
        fallen = any(self.cast[each.character_id].rough in ("down", "dead") for each in self.fighters)
        return "Nobody else is standing." if fallen and all(each in self.own for each in self.standing) else ""

    @cached_property
    def to_answer(self) -> list[Attack]:
        return [each for each in self.attacks if controls(self.member, each.target)]

    @cached_property
    def threats(self) -> list[Threat]:
        return [
            Threat(
                self.member,
                attack,
                self.cast.get(attack.target_id) or health_of(self.member.campaign, attack.target),
                stakes_for(self.scene, attack.target, self.fighters),
            )
            for attack in self.to_answer[:MOST_CARDS]
        ]

    @property
    def more_to_answer(self) -> int:
        return max(len(self.to_answer) - MOST_CARDS, 0)

    @cached_property
    def pending(self) -> list[Pending]:
        return [self._pending(each) for each in self.attacks if each not in self.to_answer]

    def _pending(self, attack: Attack) -> Pending:
        is_own = attack.attacker is not None and controls(self.member, attack.attacker)
        unspent = attack.roll is not None and not attack.roll["rerolled"] and attack.defence is None
        can_reroll = is_own and unspent and self.rules.reroll_cost is not None
        return Pending(attack, is_own, may_withdraw(self.member, attack), can_reroll)
