from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Member
from characters.access import controls
from characters.queries.health import Health
from combat.access.fights import may_withdraw
from combat.models import Attack
from combat.queries import attacks
from scenes.models import Stakes


@dataclass(frozen=True)
class Threat:
    """An attack, for someone who may answer it and so may see the target's sheet."""

    member: Member
    attack: Attack
    health: Health
    own_stakes: int | None

    @property
    def is_own(self) -> bool:
        return controls(self.member, self.attack.target)

    @property
    def seen(self) -> str:
        return attacks.gist(self.attack, self.own_stakes)

    @property
    def stakes(self) -> int | None:
        return attacks.stakes_of(self.attack, self.own_stakes)

    @property
    def stakes_name(self) -> str:
        return Stakes(self.stakes).label if self.stakes else "None agreed"

    @cached_property
    def preview(self) -> attacks.Preview:
        lasting = attacks.may_last(self.stakes)
        return attacks.preview(self.health, attacks.blow_of(self.health.rules, self.attack, lasting=lasting))

    @property
    def could_last(self) -> bool:
        """Whether the stakes hold back something permanent, which the player is free to accept."""
        if not self.is_own or attacks.may_last(self.stakes):
            return False
        return self.preview != attacks.preview(
            self.health, attacks.blow_of(self.health.rules, self.attack, lasting=True)
        )

    @property
    def can_contest(self) -> bool:
        return bool(self.attack.attacker_id) and self.attack.defence is None and not self.health.cannot_act

    @property
    def can_roll(self) -> bool:
        return attacks.meets_site_dice(self.health.rules, self.attack)

    @property
    def can_strike_back(self) -> bool:
        in_sight = self.attack.attacker is not None and not self.attack.attacker.hidden
        return self.health.rules.two_sided_contests and self.is_own and in_sight and bool(self.own_stakes)

    @property
    def can_withdraw(self) -> bool:
        """A hazard, or an attack on somebody for whom the member only stands in."""
        return (self.attack.attacker is None or not self.is_own) and may_withdraw(self.member, self.attack)

    @property
    def is_typed_in(self) -> bool:
        attack = self.attack
        return self.health.rules.uses_dice and bool(attack.attacker_id) and not (attack.roll or attack.returned)

    @property
    def can_reroll(self) -> bool:
        return self.is_own and self.health.rules.reroll_cost is not None
