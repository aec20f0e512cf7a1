"""A character under one rule set, driven through the public interface as the site drives it."""

from dataclasses import replace

from rules.registry import RULESETS
from rules.rolls import RollRequest
from rules.situation import Moment, Sheet, Situation


def sheet_of(game, species, flags=(), **traits):
    return Sheet(species, {key: trait.default for key, trait in game.traits.items()} | traits, frozenset(flags))


class Subject:
    def __init__(self, ruleset, species, *, flags=(), house_rules=(), **traits):
        self.game = RULESETS[ruleset]
        self.situation = Situation(sheet_of(self.game, species, flags, **traits), Moment(), frozenset(house_rules))
        self.state = self.game.fresh()

    def take(self, event):
        outcome = self.game.apply(self.state, event, self.situation)
        self.state = outcome.state
        return outcome

    def do(self, name, **fields):
        return self.take({"do": name, **fields})

    def wait(self, seconds=0, nights=0):
        now = self.situation.now
        self.situation = replace(
            self.situation, now=Moment(now.story + seconds, now.real + seconds, now.night + nights)
        )
        self.state = self.game.advance(self.state, self.situation)

    def edit(self, species=None, **traits):
        sheet = self.situation.sheet
        edited = Sheet(species or sheet.species, {**sheet.traits, **traits}, sheet.flags)
        self.situation = replace(self.situation, sheet=edited)
        self.wait()

    def weapon(self, name):
        return next(weapon for weapon in self.game.weapons if weapon.name == name)

    def pool(self, *traits, **request):
        return len(self.game.pool(self.state, RollRequest(traits, **request), self.situation))

    def roll(self, faces, *traits, **request):
        return self.answer(RollRequest(traits, **request), faces)

    def answer(self, request, faces):
        return self.game.roll(self.state, request, faces, self.situation)

    def preview(self, injury, custom=None):
        return self.game.injury_preview(self.state, injury, self.situation, custom)

    @property
    def condition(self):
        return self.game.condition(self.state, self.situation)

    @property
    def moves(self):
        return {move.key: move for move in self.game.moves(self.state, self.situation)}

    @property
    def pools(self):
        return {pool.key: pool.value for pool in self.condition.pools}

    def wounds(self, track=0):
        return {mark.key: count for mark, count in self.condition.tracks[track].wounds}
