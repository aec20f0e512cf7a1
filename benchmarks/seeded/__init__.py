"""What runs inside a seeded site, with Django set up. `Site.run` is the way in."""
