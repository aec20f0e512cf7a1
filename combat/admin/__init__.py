from combat.admin import defeats, field, fights  # noqa: F401
