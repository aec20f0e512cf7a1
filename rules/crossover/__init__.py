"""The crossover game: many species, one pool of health, and a d20."""
