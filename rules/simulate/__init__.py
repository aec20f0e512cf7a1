"""What would this do? A scenario is run through the same rules as real play, with no database."""

from rules.simulate.scenarios import Invalid, run, run_line, start

__all__ = ["Invalid", "run", "run_line", "start"]
