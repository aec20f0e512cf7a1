"""What surrounds the log on a scene's page."""

from collections.abc import Iterable
from typing import Any

from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Member
from characters.access import controls, may_see_sheet
from characters.models import Character
from characters.queries.health import Health, health_of_all
from pages.templatetags.pages import opener, track
from scenes import access
from scenes.models import EntryKind, Scene, Stakes
from scenes.queries import presence
from scenes.queries.cast import cast_list


def _presence(member: Member, scene: Scene) -> dict[str, Any]:
    campaign = member.campaign
    seats = presence.seats(scene)
    present = [seat for seat in seats if presence.is_present(campaign, seat)]
    soonest = min((seat.acted_at for seat in present), default=None)
    return {
        "member": member,
        "scene": scene,
        "url": scene.get_absolute_url(),
        "present": [seat.storyteller.name for seat in present],
        "idle": [seat.storyteller.name for seat in seats if seat not in present],
        "seated": any(seat.storyteller_id == member.pk for seat in seats),
        "lapses_in": int((soonest + campaign.presence_window - timezone.now()).total_seconds()) + 1 if soonest else 0,
    }


def all_panels(member: Member, scene: Scene) -> dict[str, Any]:
    characters = cast_list(member, scene)
    cast = health_of_all(member.campaign, characters)
    played = [each for each in characters if controls(member, each) and not each.died_at]
    mine_first = sorted(cast, key=lambda health: health.character.player_id != member.pk)
    hosts, stakes = access.hosts(member, scene), scene.standing_stakes
    return _presence(member, scene) | {
        "cast": cast,
        "cast_rows": mark_safe("".join(_cast_row(member, scene, health) for health in mine_first)),
        "played": played,
        "hosts": hosts,
        "award": award_link(member, characters),
        "takes_part": hosts or any(each.player_id == member.pk for each in characters),
        "voices": _voices(played, narrates=hosts),
        "stakes_mean": Stakes(stakes).meaning(member.campaign) if stakes else "",
        "agreed": [each for each in played if stakes and not each.is_npc and not _has_yet_to_agree(scene, each)],
        "unagreed": [each for each in played if _has_yet_to_agree(scene, each)],
    }


def award_link(member: Member, cast: Iterable[Character]) -> str:
    """Where an ST awards experience to the players' characters among these."""
    if not member.is_storyteller:
        return ""
    chosen = "&".join(f"character={each.pk}" for each in cast if not each.is_npc and not each.died_at)
    return chosen and f"/c/{member.campaign_id}/experience/award/?{chosen}"


def _has_yet_to_agree(scene: Scene, character: Any) -> bool:
    return not character.is_npc and (character.agreed_stakes or 0) < (scene.standing_stakes or 0)


def _voices(played: list[Any], *, narrates: bool) -> SafeString:
    """The first is chosen at first: one's own character, else narration."""
    voices = [
        *((each.pk, each.name) for each in played if not each.is_npc),
        *([(EntryKind.NARRATION, "Narration")] if narrates else []),
        *((each.pk, each.name + " (hidden)" * each.hidden) for each in played if each.is_npc),
        (EntryKind.ASIDE, "Out of character"),
        (EntryKind.WHISPER, "Whisper…"),
    ]
    return mark_safe("".join(f'<option value="{value}">{escape(label)}</option>' for value, label in voices))


def _cast_row(member: Member, scene: Scene, health: Health) -> str:
    """Built here since it is drawn for the whole cast, for every viewer, after every blow."""
    character: Any = health.character
    url = f"{scene.get_absolute_url()}cast/{character.pk}/"
    notes = [character.player_name or "NPC"]
    if character.hidden:
        notes.append("hidden")
    if _has_yet_to_agree(scene, character) and not character.died_at:
        notes.append("has not agreed to the stakes")
    exact = ""
    if may_see_sheet(member, character):
        condition = health.condition
        exact = track(condition.tracks[0])
        if condition.cannot_act and not character.died_at:
            notes.append(condition.status_name)
    buttons = opener(f"{url}moves/", "Health", "quiet")
    if (member.is_storyteller or controls(member, character)) and not health.in_conflict:
        buttons += opener(f"{url}leave/", "Leave", "quiet")
    rough = health.rough if health.rough == "unhurt" else f'<b class="harm">{health.rough}</b>'
    return (
        f'<li><div><p><a href="{character.get_absolute_url()}">{escape(character.name)}</a></p>'
        f'<p class="meta">{rough} · {escape(" · ".join(notes))}</p>{exact}</div>{buttons}</li>'
    )
