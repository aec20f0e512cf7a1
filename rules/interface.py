"""The one interface behind which each game's rules stand.

A state is a frozen dataclass of the rule set's own, which nothing outside it looks into.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.condition import Condition, InjuryPreview
from rules.explanation import Step
from rules.injuries import Injury
from rules.objects import Objects
from rules.rolls import Boost, Roll, RollRequest
from rules.schema import Event, Flag, HouseRule, Input, Move, Species, Trait, Weapon
from rules.situation import Situation

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class Outcome(Generic[State]):
    state: State
    summary: str  # "3 bashing"; like the steps, only for those who may see the sheet
    steps: tuple[Step, ...] = ()
    prompts: tuple[str, ...] = ()  # what the player should now play out or test: "rotschreck"
    dealt: int = 0  # the points of damage that a blow did


class RuleSet(ABC, Generic[State]):
    key: str
    name: str
    blurb: str
    death_policy: str  # the one that a new campaign starts with
    species: Mapping[str, Species]
    traits: Mapping[str, Trait]
    flags: Mapping[str, Flag]
    house_rules: Mapping[str, HouseRule]
    weapons: Sequence[Weapon]  # a new campaign's list
    weapon_inputs: Sequence[Input]
    roll_tags: Mapping[str, str]  # what a player may say a roll depends on, with its label
    statuses: Mapping[str, str]  # every `Condition.status`, with its name
    aid: Sequence[Move] = ()  # what anyone in the scene may try on anyone, whatever they are: pulling out a stake
    waking: str = ""  # the key of the move that wakes someone for the night
    played_live: bool = False
    field_wounds: Mapping[str, Event] = {}  # one-tap wounds for a live game, by label
    uses_dice: bool = True
    initiative_die: int = 10
    has_objects: bool = False
    objects: Objects  # only where `has_objects`
    prompts: Mapping[str, str] = {}  # the sentence for each key in an outcome's `prompts`
    two_sided_contests: bool = False  # a defender may strike back in the same contest
    typed_meets_rolled: bool = False  # a typed-in attack may be defended with the site's dice
    reroll_cost: Event | None = None

    # Health. Every rule set takes the events `injure`, `treat`, `derange`, `set_pool`, `override`,
    # `nightfall`, `new_session` and `end_game`, if only to do nothing.

    @abstractmethod
    def fresh(self) -> State:
        """Unhurt. It depends on no sheet, so that a ledger replays from it."""

    @abstractmethod
    def dump(self, state: State) -> dict[str, Any]: ...

    @abstractmethod
    def load(self, stored: Mapping[str, Any]) -> State:
        """The reverse of `dump`. An empty mapping is a fresh state."""

    @abstractmethod
    def advance(self, state: State, situation: Situation) -> State:
        """Heal by the clock up to `situation.now`. Passes no nightfall."""

    @abstractmethod
    def minds_nightfall(self, state: State, situation: Situation) -> bool:
        """Whether a `nightfall` event could change this state."""

    @abstractmethod
    def dice_for(self, state: State, event: Event, situation: Situation) -> tuple[int, ...]:
        """The sides of each die that the event needs in its `dice`."""

    @abstractmethod
    def apply(self, state: State, event: Event, situation: Situation) -> Outcome[State]:
        """What the event does to a state that has been advanced to now. Raises `Refused`."""

    @abstractmethod
    def condition(self, state: State, situation: Situation) -> Condition: ...

    @abstractmethod
    def moves(self, state: State, situation: Situation) -> tuple[Move, ...]:
        """What makes sense for this species in this state, marking a wound included."""

    @abstractmethod
    def injury_preview(
        self, state: State, injury: str, situation: Situation, custom: Mapping[str, Any] | None = None
    ) -> InjuryPreview:
        """What `injure` would do, for the loser's option cards."""

    @abstractmethod
    def effects(self, injury: Injury) -> tuple[str, ...]:
        """What the injury means under these rules, in words."""

    def experience_cost(self, kind: str, new_level: int) -> int | None:
        """The usual price of one dot: `attribute`, `skill`, `specialty`, `power`, `merit` or `blood_potency`."""
        return None

    # Rolls

    @abstractmethod
    def boosts(self, state: State, situation: Situation) -> tuple[Boost, ...]: ...

    @abstractmethod
    def pool(self, state: State, request: RollRequest, situation: Situation) -> tuple[int, ...]:
        """The sides of each die to roll. Raises `Refused` if the character cannot make this roll."""

    @abstractmethod
    def roll(self, state: State, request: RollRequest, faces: Sequence[int], situation: Situation) -> Roll: ...

    @abstractmethod
    def reroll(self, roll: Roll, new_faces: Mapping[int, int]) -> Roll:
        """Replace the dice at these positions. Raises `Refused`."""

    # Attacks

    def storyteller_only(self, weapon: Weapon) -> bool:
        """Whether only an ST may use this weapon or hazard."""
        return bool(weapon.profile.get("storyteller_only"))

    @abstractmethod
    def attack_request(self, weapon: Weapon) -> RollRequest: ...

    @abstractmethod
    def defence_request(self, weapon: Weapon) -> RollRequest: ...

    @abstractmethod
    def blow(
        self, weapon: Weapon, attack: int, defence: int, *, two_sided: bool = False, lasting: bool = True
    ) -> Event:
        """The event for the target's ledger. Unless `lasting`, it leaves nothing permanent."""

    @abstractmethod
    def exposure(self, hazard: Weapon, amount: int, *, lasting: bool = True) -> Event:
        """The event for harm that nobody contests: a fire, a fall, a wound that a player marks."""

    def exact_blow(self, weapon: Weapon, amount: int, *, lasting: bool = True) -> Event:
        """The event for an ST's own figure, which no modifier, armour or cap changes."""
        return {**self.exposure(weapon, amount, lasting=lasting), "exact": True}

    def initiative(self, situation: Situation, face: int) -> int:
        """`face` is the `initiative_die`'s. The highest acts first."""
        return face + situation.sheet["dexterity"] + situation.sheet["wits"]
