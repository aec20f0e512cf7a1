"""A scenario under way."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic

from rules.body import AnyBody
from rules.condition import Condition
from rules.durations import HOUR
from rules.explanation import Refused, Step
from rules.game import Game
from rules.schema import Event
from rules.situation import Moment, Sheet, Situation

DEFAULT_RATINGS = {"stamina": 2, "composure": 2, "resolve": 2, "humanity": 7, "blood_potency": 1}


class Trial(ABC):
    shape: ClassVar[Any]  # the TypedDict that its scenarios must fit

    def __init__(self, scenario: Mapping[str, Any]) -> None:
        self.steps: Sequence[Event] = scenario["steps"]

    @abstractmethod
    def perform(self, step: Event, extra: dict[str, Any]) -> Sequence[Step]:
        """Take the step, or raise `Refused` having changed nothing. Fields for this step alone go in `extra`."""

    @abstractmethod
    def view(self) -> dict[str, Any]:
        """The state, as `simulate` prints it."""

    def take(self, step: Event) -> dict[str, Any]:
        extra: dict[str, Any] = {"refused": False, "dealt": 0, "prompts": []}
        try:
            steps = self.perform(step, extra)
        except Refused as refusal:
            steps = (Step(refusal.message, refusal.rule),)
            extra.update(refused=True, offers=refusal.offers)
        extra["explanation"] = [{"text": each.text, "rule": each.rule} for each in steps]
        return self.view() | extra


class CharacterTrial(Trial, Generic[AnyBody]):
    game: Game[AnyBody]

    def __init__(self, scenario: Mapping[str, Any]) -> None:
        super().__init__(scenario)
        character = scenario["character"]
        switches = {key: rule.default for key, rule in self.game.house_rules.items()} | scenario.get("house_rules", {})
        flags = frozenset((*character.get("merits", ()), *(key for key in self.game.flags if character.get(key))))
        self.sheet = Sheet(character.get("species", "mortal"), self.ratings(character), flags)
        self.situation = Situation(self.sheet, Moment(), frozenset(key for key, on in switches.items() if on))
        self.state = self.game.fresh()

    def ratings(self, character: Mapping[str, Any]) -> dict[str, int]:
        return DEFAULT_RATINGS | {key: value for key, value in character.items() if key in self.game.traits}

    def later(self, seconds: int = 0, nights: int = 0) -> Situation:
        now = self.situation.now
        then = Moment(now.story + seconds, now.real + seconds, now.night + nights)
        return Situation(self.sheet, then, self.situation.house_rules)

    def perform(self, step: Event, extra: dict[str, Any]) -> Sequence[Step]:
        if step["do"] == "wait":
            hours = step.get("hours", 0)
            self.situation = self.later(seconds=round(hours * HOUR))
            self.state = self.game.advance(self.state, self.situation)
            return (Step(f"{hours:g} h of healing by the clock", "time"),)
        situation = self.later(nights=1) if step["do"] == "nightfall" else self.situation
        outcome = self.game.apply(self.state, self.event(step, situation), situation)
        self.state, self.situation = outcome.state, situation
        extra.update(summary=outcome.summary, dealt=outcome.dealt, prompts=list(outcome.prompts))
        return outcome.steps or (Step(outcome.summary, "time"),)

    def event(self, step: Event, situation: Situation) -> Event:
        return step

    def condition(self) -> Condition:
        return self.game.condition(self.state, self.situation)

    def recovery(self) -> Iterator[tuple[str, Event]]:
        """The steps by which the character would heal, each to be taken before the next is asked for.

        A wait has no label, since its length says it all.
        """
        while timers := self.condition().timers:
            yield "", {"do": "wait", "hours": min(timer.seconds for timer in timers) / HOUR}
