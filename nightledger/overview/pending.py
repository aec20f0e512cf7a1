"""Which kinds of business are open at all, so that a page asks the ORM only about those.

Building a query costs more than running it, and on most nights most kinds have nothing. Each condition here
may be wider than its page's own, but never narrower.
"""

from collections.abc import Collection

from django.db import connection
from django.utils import timezone

# CROSS makes SQLite start from the few open rows, and not from every scene or character of the campaign.
OF_SCENE = "CROSS JOIN scenes_scene scene WHERE scene.id = scene_id AND"
OPEN = {
    "calls": "combat_call WHERE answered_at IS NULL",
    "defeats": "combat_defeat WHERE ending = ''",
    "appeals": "combat_death WHERE appealed_at IS NOT NULL AND reviewed_by_id IS NULL",
    "fights": "combat_fight WHERE ending = ''",
    "attacks": "combat_attack WHERE result = ''",
    "overdue attacks": "combat_attack WHERE result = '' AND reminded",
    "permissions": f"combat_sceneobject {OF_SCENE} permission = 'asked'",
    "reports": f"scenes_report {OF_SCENE} resolved_at IS NULL",
    "treatments": "characters_character WHERE treatment_due_at <= %(now)s",
    "applications": "characters_character WHERE stage = 'submitted'",
    "spends": "characters_spend CROSS JOIN characters_character c WHERE c.id = character_id AND state = 'waiting'",
}
# Home says that something waits at the desk on the strength of these alone, so they are as narrow as the desk's own.
AT_THE_DESK = [
    *(OPEN[kind] for kind in ("calls", "appeals", "overdue attacks", "reports", "applications")),
    f"{OPEN['defeats']} AND (lapses_at IS NULL OR lapses_at > %(now)s) AND "
    "(turn IN ('called', 'approval', 'stalled', 'death') OR turn IN ('loser', 'counter') AND answer_by <= %(now)s)",
    f"{OPEN['treatments']} AND stage = 'approved' AND died_at IS NULL",
    f"{OPEN['spends']} AND died_at IS NULL",
]


def pending(campaign_ids: Collection[int], *, desks: Collection[int] = ()) -> set[str]:
    """It includes "desk" if anything waits for a storyteller in one of the campaigns named by `desks`."""
    kinds = {kind: _exists(rows, campaign_ids) for kind, rows in OPEN.items()}
    if desks:
        kinds["desk"] = " OR ".join(_exists(rows, desks) for rows in AT_THE_DESK)
    tests = ", ".join(kinds.values())
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {tests}", {"now": connection.ops.adapt_datetimefield_value(timezone.now())})
        return {kind for kind, found in zip(kinds, cursor.fetchone(), strict=True) if found}


def _exists(rows: str, campaign_ids: Collection[int]) -> str:
    ids = ", ".join(f"{pk:d}" for pk in campaign_ids)
    return f"EXISTS (SELECT 1 FROM {rows} AND campaign_id IN ({ids}))"
