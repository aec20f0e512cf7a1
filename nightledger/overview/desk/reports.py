from collections.abc import Iterator

from nightledger.overview.desk.papers import Desk, Item, ask
from scenes.models import Report


def items(desk: Desk) -> Iterator[Item]:
    reports = Report.objects.filter(scene__campaign__in=desk.campaign_ids, resolved_at=None)
    for report in reports.select_related("scene", "by").order_by("id")[: desk.limit]:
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
