from combat.admin import defeats, fights  # noqa: F401
