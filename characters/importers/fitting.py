"""Fitting what a file says to a campaign's sheet. Whatever has to change on the way is warned of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from characters.importers.preview import Arrival, Line
from rules.condition import Condition
from rules.explanation import Refused
from rules.injuries import INJURIES
from rules.interface import RuleSet
from rules.schema import Input, Trait
from rules.situation import Situation

LONGEST = {"name": 100, "concept": 200, "description": 20_000, "notes": 20_000, "storyteller_notes": 20_000}
LONGEST_LINE_NOTES = 2_000
MOST_LINES = 300
MOST_DOTS = 10


def wound_inputs(rules: RuleSet[Any], state: Any, situation: Situation) -> dict[str, Input]:
    """What a storyteller can set outright. Each input's default is its value in this state."""
    override = next(move for move in rules.moves(state, situation) if move.key == "override")
    # Only a defeat in this campaign can put a life at stake.
    return {each.key: each for each in override.inputs if each.key != "faces_death"}


def condition_of(rules: RuleSet[Any], arrival: Arrival) -> Condition:
    state, situation = rules.fresh(), Situation(arrival.sheet)
    for event in arrival.events():
        state = rules.apply(state, event, situation).state
    return rules.condition(state, situation)


@dataclass
class Fitting:
    rules: RuleSet[Any]
    traits: Mapping[str, Trait]  # the rule set's, and the campaign's own
    warnings: list[str] = field(default_factory=list)
    place: str = ""  # "Row 4: ", in a roster

    def warn(self, warning: str) -> None:
        self.warnings.append(self.place + warning)

    def fit(self, arrival: Arrival, boxes: Mapping[str, int] | None = None) -> Arrival:
        """`boxes` is the size that the file gives each track."""
        if arrival.species not in self.rules.species:
            raise Refused(f"species: “{arrival.species[:40]}” is not one of {', '.join(self.rules.species)}.")
        self._fit_words(arrival)
        self._fit_traits(arrival)
        self._fit_lines(arrival)
        self._fit_experience(arrival)
        if boxes:
            self._fit_tracks(arrival, boxes)
        self._fit_health(arrival)
        return arrival

    def _unhurt(self, arrival: Arrival) -> Condition:
        return self.rules.condition(self.rules.fresh(), Situation(arrival.sheet))

    def _cut(self, label: str, text: str, longest: int) -> str:
        if len(text) > longest:
            self.warn(f"{label} is cut to {longest:,} characters.")
        return text[:longest]

    def _nearest(self, label: str, given: int, allowed: Iterable[int]) -> int:
        nearest = min(allowed, key=lambda value: abs(value - given))
        if nearest != given:
            self.warn(f"{label} is {given} in the file. The nearest that a sheet here can hold is {nearest}.")
        return nearest

    def _fit_words(self, arrival: Arrival) -> None:
        arrival.name, arrival.concept = " ".join(arrival.name.split()), " ".join(arrival.concept.split())
        if not arrival.name:
            self.warn("The character has no name, and arrives as Unnamed.")
            arrival.name = "Unnamed"
        for key, longest in LONGEST.items():
            setattr(arrival, key, self._cut(f"The text of “{key}”", getattr(arrival, key), longest))

    def _fit_traits(self, arrival: Arrival) -> None:
        given, arrival.traits = dict(arrival.traits), {}
        for key, trait in self.traits.items():
            if not trait.belongs_to(arrival.species):
                continue
            if key not in given and trait.kind == "attribute" and not self.place:
                self.warn(f"{trait.name} is not in the file, and starts at {trait.default}.")
            arrival.traits[key] = self._nearest(trait.name, given.pop(key, trait.default), trait.ratings)
        for key, rating in given.items():
            if rating:
                self.warn(f"This sheet has no “{key[:40]}”, so its {rating} is left out.")

    def _fit_lines(self, arrival: Arrival) -> None:
        if len(arrival.features) > MOST_LINES:
            raise Refused(f"The character has more than {MOST_LINES} merits, powers and other lines.")
        arrival.features = [self._fitted(line) for line in arrival.features if line.name]
        # A rule reads some merits, which other tools keep as lines like any other.
        merits = {line.name.lower() for line in arrival.features if line.kind == "merit"}
        for flag in set(arrival.flags) - self.rules.flags.keys():
            self.warn(f"This sheet has no “{flag[:40]}”, so it is left out.")
        arrival.flags = [
            key for key, flag in self.rules.flags.items() if key in arrival.flags or flag.name.lower() in merits
        ]

    def _fitted(self, line: Line) -> Line:
        name = self._cut(f"“{line.name[:20]}…”", " ".join(line.name.split()), LONGEST["name"])
        notes = self._cut(f"The note on {name}", line.notes, LONGEST_LINE_NOTES)
        return replace(line, name=name, dots=self._nearest(name, line.dots, range(MOST_DOTS + 1)), notes=notes)

    def _fit_experience(self, arrival: Arrival) -> None:
        if arrival.experience_unspent < 0:
            self.warn(f"{-arrival.experience_unspent} more experience was spent than earned. None is left unspent.")
            arrival.experience_unspent = 0
        # Some files hold what is unspent and leave the total at 0.
        arrival.experience_earned = max(arrival.experience_earned, arrival.experience_unspent)

    def _fit_tracks(self, arrival: Arrival, boxes: Mapping[str, int]) -> None:
        for track in self._unhurt(arrival).tracks:
            given, bonus = boxes[track.key], self.traits[f"bonus_{track.key}"]
            if not given:
                self.warn(f"{track.name} has no boxes in the file. It gets {track.size}, as the attributes give.")
            elif given != track.size:
                self.warn(
                    f"{track.name} has {given} boxes in the file, where the attributes give {track.size}. "
                    f"The difference is kept as {bonus.name}."
                )
                arrival.traits[bonus.key] = self._nearest(bonus.name, given - track.size, bonus.ratings)

    def _fit_health(self, arrival: Arrival) -> None:
        unhurt = self._unhurt(arrival)
        arrival.max_health = unhurt.tracks[0].size
        given, pools = arrival.pools, {pool.key: pool for pool in unhurt.pools}
        arrival.pools = {
            key: self._nearest(pool.name, given[key], range(pool.highest + 1))
            for key, pool in pools.items()
            if key in given
        }
        for key in sorted(given.keys() - pools.keys()):
            if given[key]:
                self.warn(f"This sheet has no “{key[:40]}”, so its {given[key]} is left out.")
        for injury in arrival.injuries:
            fate = "starts its time again" if injury.key in INJURIES else "was another campaign’s own, and is left out"
            self.warn(f"The injury “{injury.name[:80]}” {fate}.")
        arrival.injuries = [injury for injury in arrival.injuries if injury.key in INJURIES]
        arrival.wounds = {key: value for key, value in arrival.wounds.items() if value}
        if arrival.wounds or arrival.injuries or arrival.derangements:
            self._check_wounds(arrival)

    def _check_wounds(self, arrival: Arrival) -> None:
        inputs = wound_inputs(self.rules, self.rules.fresh(), Situation(arrival.sheet))
        for key, value in arrival.wounds.items():
            if key not in inputs or type(value) is not type(inputs[key].default):
                raise Refused(f"wounds.{key[:40]}: this sheet has no such wound, or it cannot be “{value!s:.40}”.")
        try:
            condition = condition_of(self.rules, arrival)
        except Refused as refusal:
            raise Refused(f"{refusal.field or 'wounds'}: {refusal.message}") from None
        marked = sum(value for value in arrival.wounds.values() if type(value) is int)
        if marked > sum(track.size - track.left for track in condition.tracks):
            self.warn(
                "The file marks more wounds than there are boxes. They all count, until a storyteller corrects them."
            )
        if condition.cannot_act:
            self.warn(f"{arrival.name} arrives unable to act ({condition.status_name.lower()}). No defeat is opened.")
