from combat.admin import defeats  # noqa: F401
