from collections.abc import Iterator

from django.db.models import QuerySet

from nightledger.overview.desk.papers import Desk, Item, ask
from pages.prepared import prepared
from scenes.models import Report


@prepared
def _unresolved(campaign_ids: list[int], *, limit: int) -> QuerySet[Report]:
    reports = Report.objects.filter(scene__campaign__in=campaign_ids, resolved_at=None)
    return reports.select_related("scene", "by").order_by("id")[:limit]


def items(desk: Desk) -> Iterator[Item]:
    for report in _unresolved(desk.campaign_ids, limit=desk.limit):
        scene = report.scene
        yield Item(
            "Report",
            desk.campaign(scene.campaign_id),
            f"{report.by} reports {scene}",
            report.get_absolute_url(),
            report.at,
            facts=["The scene is paused." * scene.paused],
            quote=report.text,
            steps=[ask("Resolve", "scenes:resolve_report", scene.campaign_id, report.pk)],
        )
