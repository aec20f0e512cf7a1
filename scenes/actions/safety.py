"""Pausing a scene, and reporting one."""

from django.utils import timezone

from accounts.models import Kind
from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from pages.forms import LONGEST_REASON
from pages.rates import limit
from rules.explanation import Refused
from scenes import access
from scenes.actions import log
from scenes.actions.writing import checked
from scenes.models import Entry, EntryKind, Report, Scene

REPORTING_RATE = "20/hour"
RESUMING_RATE = "30/hour"


@action
def pause_scene(actor: Member, *, scene: Scene) -> None:
    """Nothing that is stored or sent may depend on who did this: even a seated ST's presence stays as it was."""
    _require_part(actor, scene)
    if scene.paused:
        return
    _set_paused(actor, scene, True, "Someone has paused the scene. Nobody needs to say who, or why.")
    notify.tell_storytellers(actor.campaign, f"{scene} has been paused.", scene.get_absolute_url())


@action
def resume_scene(actor: Member, *, scene: Scene) -> None:
    """Unnamed too, since whoever paused is the likeliest to resume."""
    _require_part(actor, scene)
    if not scene.paused:
        raise Refused("This scene is not paused.")
    # The limit is on resuming, so that a pause is never refused.
    limit("resuming scenes", actor.pk, RESUMING_RATE)
    _set_paused(actor, scene, False, "The scene resumes.")
    notify.refresh_desks(actor.campaign)


@action
def report_scene(actor: Member, *, scene: Scene, text: str, entry: Entry | None = None) -> Report:
    """It carries the log up to `entry`, or up to now. Nothing shows in the scene."""
    access.require_sight(actor, scene)
    text = checked(text, LONGEST_REASON)
    limit("reports", actor.pk, REPORTING_RATE)
    report = scene.reports.create(by=actor, text=text, seq=entry.seq if entry else scene.seq)
    notify.tell_storytellers(actor.campaign, f"There is a report about {scene}.", report.get_absolute_url())
    return report


@action
def resolve_report(actor: Member, *, report: Report, resolution: str) -> None:
    require_storyteller(actor, "resolve a report")
    if report.resolved_at:
        raise Refused(f"{report.resolved_by} has already resolved this report.")
    report.resolution = checked(resolution, LONGEST_REASON, "resolution")
    report.resolved_by, report.resolved_at = actor, timezone.now()
    report.save(update_fields=["resolution", "resolved_by", "resolved_at"])
    scene = report.scene
    notify.record_ruling(actor, "report", f"{actor} resolves a report about {scene}", report.resolution)
    text = f"Your report about {scene} was answered: {report.resolution}"
    notify.tell([report.by], Kind.RULING, text, scene.get_absolute_url(), but=actor)
    notify.refresh_desks(actor.campaign)


def _require_part(actor: Member, scene: Scene) -> None:
    access.require_sight(actor, scene)
    access.require_open(scene)
    if not access.hosts(actor, scene) and not scene.parts.filter(character__player=actor).exists():
        raise Refused("Only those in the scene can pause or resume it. Anyone can report it to the storytellers.")


def _set_paused(actor: Member, scene: Scene, paused: bool, text: str) -> None:
    scene.paused = paused
    scene.save(update_fields=["paused"])
    log.append(actor.campaign, scene, EntryKind.EVENT, text)
