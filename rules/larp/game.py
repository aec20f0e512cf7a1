"""The LARP rules, behind the shared interface."""

from rules import body
from rules.condition import Condition
from rules.game import Game
from rules.larp import damage, healing, sheet, tables
from rules.larp.state import State
from rules.schema import Event, Move, Weapon
from rules.situation import Situation


class Larp(Game[State]):
    key = "larp"
    name = "LARP"
    blurb = "For live games of mages: two short columns of levels, one level a blow, and no dice."
    death_policy = "storyteller"
    species = tables.SPECIES
    traits = tables.TRAITS
    flags = tables.FLAGS
    house_rules = tables.HOUSE_RULES
    weapons = tables.WEAPONS
    weapon_inputs = tables.INPUTS
    roll_tags = {}
    statuses = tables.STATUSES
    played_live = True
    field_wounds = {
        "Bashing": {"do": "hit", "type": "bashing", "source": "weapon"},
        "Lethal": {"do": "hit", "type": "lethal", "source": "weapon"},
    }
    uses_dice = False

    state_type = State
    events = {
        "hit": damage.hit,
        "heavy_hit": damage.heavy_hit,
        "heal": healing.heal,
        "end_game": healing.end_game,
        "override": healing.override,
    }

    def advance(self, state: State, situation: Situation) -> State:
        return healing.by_the_clock(body.recovered(state, situation), situation)

    def condition(self, state: State, situation: Situation) -> Condition:
        return self.with_body(sheet.condition(state, situation), state, situation)

    def moves(self, state: State, situation: Situation) -> tuple[Move, ...]:
        return (*sheet.moves(state), *self.shared_moves(state, situation), sheet.override(state))

    def storyteller_only(self, weapon: Weapon) -> bool:
        return super().storyteller_only(weapon) or weapon.profile.get("source") == "extreme"

    def blow(
        self, weapon: Weapon, attack: int, defence: int, *, two_sided: bool = False, lasting: bool = True
    ) -> Event:
        """The attack is its levels, and any defence makes it a miss."""
        return self.exposure(weapon, 0 if defence > 0 else max(attack, 0))

    def exposure(self, hazard: Weapon, amount: int, *, lasting: bool = True) -> Event:
        return {
            "do": "hit",
            "type": hazard.profile.get("type", "bashing"),
            "source": hazard.profile.get("source", "weapon"),
            "levels": amount,
            "one_level": not self.storyteller_only(hazard),
        }
