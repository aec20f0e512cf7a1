"""The fifth-edition vampire game: Health and Willpower tracks, Hunger, and pools of d10s."""
