"""The V5 rules, behind the shared interface."""

from collections.abc import Mapping, Sequence

from rules import body
from rules.condition import Condition
from rules.game import Game
from rules.injuries import Injury
from rules.modifiers import Clause
from rules.rolls import Boost, Roll, RollRequest
from rules.schema import Event, Move, Weapon
from rules.situation import Situation
from rules.traits import MERITS
from rules.v5 import damage, dice, healing, hunger, moves, sheet, tables, torpor
from rules.v5.state import State
from rules.v5.weapons import INPUTS, WEAPONS

ROUSE_CHECKS = {"rouse": 1, "wake": 1, "mend": 1, "mend_aggravated": hunger.CHECKS_FOR_AGGRAVATED}


class V5(Game[State]):
    key = "v5"
    name = "V5"
    blurb = "Fifth-edition vampires: superficial and aggravated damage, Hunger dice, stakes and torpor."
    death_policy = "storyteller"
    species = tables.SPECIES
    traits = tables.TRAITS
    flags = MERITS
    house_rules = tables.HOUSE_RULES
    prompts = tables.PROMPTS
    weapons = WEAPONS
    weapon_inputs = INPUTS
    roll_tags = tables.TAGS
    statuses = tables.STATUSES
    aid = (moves.UNSTAKE, moves.POTENT_BLOOD)
    waking = moves.WAKE.key
    two_sided_contests = True
    typed_meets_rolled = True
    reroll_cost = {"do": "spend_willpower"}

    state_type = State
    events = {
        "hit": damage.hit,
        "harm": damage.harm,
        "mark": damage.mark,
        "sun": damage.sun,
        "spend_willpower": damage.spend_willpower,
        "twitch": damage.twitch,
        "unstake": damage.unstake,
        "incapacitate": damage.incapacitate,
        "destroy": damage.destroy,
        "rouse": hunger.rouse,
        "mend": hunger.mend,
        "mend_aggravated": hunger.mend_aggravated,
        "feed": hunger.feed,
        "frenzy_test": hunger.frenzy_test,
        "nightfall": torpor.nightfall,
        "wake": torpor.wake,
        "sleep": torpor.sleep,
        "rise": torpor.rise,
        "feed_potent": torpor.feed_potent,
        "waking_test": torpor.waking_test,
        "new_session": healing.new_session,
        "hospital": healing.hospital,
        "discharge": healing.discharge,
        "treatment": healing.treatment,
        "override": healing.override,
    }

    def clauses(self, injury: Injury) -> tuple[Clause, ...]:
        return injury.dice

    def advance(self, state: State, situation: Situation) -> State:
        return healing.by_the_clock(body.recovered(state, situation), situation)

    def minds_nightfall(self, state: State, situation: Situation) -> bool:
        return torpor.minds_nightfall(state, situation)

    def dice_for(self, state: State, event: Event, situation: Situation) -> tuple[int, ...]:
        match event.get("do", ""):
            case "nightfall":
                # Drawn even on a night that needs none, since an undo can make that night need one.
                count = int(tables.creature(situation.sheet).undead)
            case "frenzy_test":
                count = hunger.frenzy_pool(state, situation.sheet)
            case "waking_test":
                count, _ = dice.size_of(state, torpor.WAKING_TEST, situation.sheet)
            case other:
                count = ROUSE_CHECKS.get(other, 0)
        return (dice.SIDES,) * count

    def condition(self, state: State, situation: Situation) -> Condition:
        return self.with_body(sheet.condition(state, situation), state, situation)

    def moves(self, state: State, situation: Situation) -> tuple[Move, ...]:
        return (*moves.moves(state, situation), *self.shared_moves(state, situation), moves.override(state, situation))

    def experience_cost(self, kind: str, new_level: int) -> int | None:
        if kind in tables.EXPERIENCE_PER_LEVEL:
            return tables.EXPERIENCE_PER_LEVEL[kind] * new_level
        return tables.EXPERIENCE_PER_DOT.get(kind)

    def boosts(self, state: State, situation: Situation) -> tuple[Boost, ...]:
        if not tables.creature(situation.sheet).undead or state.hunger >= tables.MOST_HUNGER:
            return ()
        label = f"Blood Surge: +{tables.potency(situation.sheet).surge} dice for a Rouse check"
        return (Boost(dice.SURGE, label, {"do": "rouse"}),)

    def pool(self, state: State, request: RollRequest, situation: Situation) -> tuple[int, ...]:
        size, _ = dice.pool(state, request, situation.sheet)
        return (dice.SIDES,) * size

    def roll(self, state: State, request: RollRequest, faces: Sequence[int], situation: Situation) -> Roll:
        return dice.roll(state, request, faces, situation.sheet)

    def reroll(self, roll: Roll, new_faces: Mapping[int, int]) -> Roll:
        return dice.reroll(roll, new_faces)

    def blow(
        self, weapon: Weapon, attack: int, defence: int, *, two_sided: bool = False, lasting: bool = True
    ) -> Event:
        return {
            "do": "hit",
            "attack": max(attack, 0),
            "defence": max(defence, 0),
            "weapon": weapon.profile.get("bonus", 0),
            "kind": weapon.profile.get("kind", "blunt"),
            "two_sided": two_sided,
        }

    def exact_blow(self, weapon: Weapon, amount: int, *, lasting: bool = True) -> Event:
        return {"do": "harm", "damage": amount, "kind": weapon.profile.get("kind", "blunt"), "exact": True}

    def exposure(self, hazard: Weapon, amount: int, *, lasting: bool = True) -> Event:
        """`amount` is the damage before the bonus, or for sunlight the turns spent in it."""
        kind = hazard.profile.get("kind", "blunt")
        if kind == "sunlight":
            return {"do": "sun", "turns": amount, "obscured": bool(hazard.profile.get("obscured"))}
        bonus = hazard.profile.get("bonus", 0) if amount and kind != "stake" else 0
        return {"do": "harm", "damage": amount + bonus, "kind": kind}
