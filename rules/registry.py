"""The rule sets that a campaign can pick."""

from typing import Any

from rules.crossover.game import Crossover
from rules.interface import RuleSet
from rules.larp.game import Larp
from rules.v5.game import V5

RULESETS: dict[str, RuleSet[Any]] = {game.key: game for game in (Crossover(), V5(), Larp())}
