"""The lines of a sheet that a player names: specialties, merits, flaws, powers and equipment."""

from collections.abc import Mapping
from typing import Any

from campaigns.locking import action
from campaigns.models import Member
from characters import access
from characters.actions.history import log_change, really_changed
from characters.models import Character, Feature
from characters.queries import schema
from rules.explanation import Refused

MOST_FEATURES = 300


@action
def add_feature(
    actor: Member, *, character: Character, kind: str, name: str, dots: int = 0, notes: str = ""
) -> Feature:
    feature = Feature(character=character, kind=kind, name=name.strip(), dots=dots, notes=notes)
    _require_allowed(actor, feature)
    save_new(feature)
    log_change(actor, character, feature.get_kind_display(), "", feature.rated)
    return feature


@action
def edit_feature(
    actor: Member, *, feature: Feature, changes: Mapping[str, Any], seen: Mapping[str, str] | None = None
) -> None:
    """`changes` may hold `name`, `dots` and `notes`; `seen`, the fingerprint that each had when it was read."""
    access.require_editor(actor, feature.character)
    before = feature.rated
    changes = really_changed(values_of(feature), changes, seen or {})
    if changes.keys() - {"notes"}:
        _require_allowed(actor, feature)
    for field, value in changes.items():
        setattr(feature, field, value)
    require_sound(feature)
    feature.save(update_fields=changes)
    if feature.rated != before:
        log_change(actor, feature.character, feature.get_kind_display(), before, feature.rated)


@action
def remove_feature(actor: Member, *, feature: Feature) -> None:
    _require_allowed(actor, feature)
    feature.delete()
    log_change(actor, feature.character, feature.get_kind_display(), feature.rated, "")


def values_of(feature: Feature) -> dict[str, Any]:
    return {"name": feature.name, "dots": feature.dots, "notes": feature.notes}


def save_new(feature: Feature) -> None:
    require_sound(feature)
    if feature.character.features.count() >= MOST_FEATURES:
        raise Refused(f"A sheet holds {MOST_FEATURES} lines of its own at most. Remove one first.")
    feature.save()


def require_sound(feature: Feature) -> None:
    schema.require_fitting(feature, "kind", "name", "notes")
    if not 0 <= feature.dots <= Feature.MOST_DOTS:
        raise Refused(f"{feature.name} can have from 0 to {Feature.MOST_DOTS} dots.", field="dots")


def _require_allowed(actor: Member, feature: Feature) -> None:
    if feature.is_gear:
        access.require_editor(actor, feature.character)
    else:
        access.require_traits_open(actor, feature.character)
