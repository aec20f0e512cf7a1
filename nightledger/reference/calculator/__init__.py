"""The public calculator: a form makes a scenario, and `rules.simulate` runs it."""
