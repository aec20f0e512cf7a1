"""The live-action game: two short columns of levels, and no dice."""
