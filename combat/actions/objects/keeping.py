"""Placing, repairing and removing objects, and their owners' permission."""

from decimal import Decimal
from fractions import Fraction

from accounts.models import Kind
from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters.access import controls
from characters.models import Character
from combat.access.objects import address_of, anyone_may_own, may_remove, owns, view_of
from combat.models import Permission, SceneObject
from combat.models.objects import LONGEST_NAME
from combat.queries.whereabouts import require_able_hands
from pages.rates import limit
from rules.explanation import Refused, require_reason
from scenes.access import require_playing, require_sight
from scenes.actions import log
from scenes.models import EntryKind, Scene
from scenes.queries.presence import voices

MOST_OBJECTS = 50
SMALLEST, LARGEST = Decimal("0.01"), Decimal("9999.99")
ASKING_RATE = "5/hour"
RULED_DAMAGE = {"intact": Fraction(0), "broken": Fraction(1, 2), "destroyed": Fraction(1)}


@action
def place_object(
    actor: Member,
    *,
    scene: Scene,
    name: str,
    material: str,
    size: Decimal,
    owner: Character | None = None,
    building: bool = False,
) -> SceneObject:
    rules = actor.campaign.rules
    if not rules.has_objects:
        raise Refused(f"The {rules.name} rules have no objects.")
    _require_at_hand(actor, scene)
    if not 0 < len(name.strip()) <= LONGEST_NAME:
        raise Refused(f"Give it a name of up to {LONGEST_NAME} characters.", field="name")
    if material not in rules.objects.materials:
        raise Refused("Choose a material from the list.", field="material")
    if not SMALLEST <= size <= LARGEST:
        raise Refused(f"The size must be from {SMALLEST} to {LARGEST} metres.", field="size")
    if not anyone_may_own(actor, material):
        _require_rightful_owner(actor, material, owner)
    if scene.things.count() >= MOST_OBJECTS:
        raise Refused(f"A scene holds up to {MOST_OBJECTS} objects. Remove one first.")
    thing = scene.things.create(
        placed_by=actor, name=name, material=material, size=size, owner=owner, building=building
    )
    _say(actor, thing, f"“{thing}” is now in the scene: {thing.material_name.lower()}, {size.normalize():f} m.")
    return thing


@action
def repair_object(actor: Member, *, thing: SceneObject) -> None:
    _require_at_hand(actor, thing.scene)
    thing.damage = str(actor.campaign.rules.objects.repair(thing.for_rules).damage)
    thing.save(update_fields=["damage"])
    log.say(actor, thing.scene, f"{actor} has “{thing}” repaired.")


@action
def remove_object(actor: Member, *, thing: SceneObject) -> None:
    if not may_remove(actor, thing):
        raise Refused("Only its owner, a narrator or a storyteller can remove it.", rule="objects")
    require_playing(thing.scene)
    _say(actor, thing, f"“{thing}” is no longer in the scene.")
    # To the list, since the scene itself may be closed to an absent owner.
    notify.forward_notices(actor.campaign, address_of(actor, thing), to=f"{actor.campaign.get_absolute_url()}scenes/")
    thing.delete()


@action
def rule_on_object(actor: Member, *, thing: SceneObject, condition: str, reason: str) -> None:
    """For a power that beats the general rule, or a blow struck by mistake."""
    require_storyteller(actor, "rule on an object")
    require_playing(thing.scene)
    if condition not in RULED_DAMAGE:
        raise Refused(f"Choose one of: {', '.join(RULED_DAMAGE)}.", field="condition")
    require_reason(reason)
    thing.damage = str(RULED_DAMAGE[condition])
    thing.save(update_fields=["damage"])
    sentence = f"{actor} rules that “{thing}” is {condition}"
    log.append(actor.campaign, thing.scene, EntryKind.RULING, f"{sentence}: {reason}", author=actor)
    notify.record_ruling(actor, "object", sentence, reason)
    tell_owner(actor, thing, Kind.RULING, f"{sentence}.")


@action
def ask_owner(actor: Member, *, thing: SceneObject) -> None:
    _require_at_hand(actor, thing.scene)
    if not view_of(actor, thing).may_ask:
        raise Refused("There is nothing to ask its owner now.", rule="objects")
    limit("ask an owner", f"{actor.pk} {thing.pk}", ASKING_RATE)
    thing.permission, thing.asked_by = Permission.ASKED, actor
    thing.save(update_fields=["permission", "asked_by"])
    _say(actor, thing, f"The owner of “{thing}” is asked for permission to destroy it.")
    tell_owner(actor, thing, Kind.OFFER, f"{actor} asks your permission to destroy “{thing}”.")


@action
def answer_for_object(actor: Member, *, thing: SceneObject, permitted: bool) -> None:
    """Give permission, asked or not; or refuse it, or take it back."""
    if not owns(actor, thing):
        raise Refused("Only its owner can answer for it.", rule="objects")
    answer = Permission.GIVEN if permitted else Permission.REFUSED
    if thing.scene.closed_at or thing.permission == answer or thing.condition == "destroyed":
        raise Refused("That no longer needs an answer.")
    thing.permission = answer
    thing.save(update_fields=["permission"])
    text = f"The owner of “{thing}” {'gives' if permitted else 'refuses'} permission to destroy it."
    _say(actor, thing, text)
    notify.tell([thing.asked_by], Kind.OTHER, text, thing.scene.get_absolute_url(), but=actor)


def tell_owner(actor: Member, thing: SceneObject, kind: Kind, text: str) -> None:
    if thing.owner:
        notify.tell(voices(thing.scene, thing.owner), kind, text, address_of(actor, thing), but=actor)


def _say(actor: Member, thing: SceneObject, text: str) -> None:
    """With no author, who is often the owner."""
    log.append(actor.campaign, thing.scene, EntryKind.EVENT, text)


def _require_at_hand(actor: Member, scene: Scene) -> None:
    require_sight(actor, scene)
    require_playing(scene)
    if not actor.runs_scenes:
        require_able_hands(actor, scene)


def _require_rightful_owner(actor: Member, material: str, owner: Character | None) -> None:
    """Somebody else's character is refused before its sheet is read, so that the answer says nothing of it."""
    objects = actor.campaign.rules.objects
    name = objects.materials[material].name
    if owner is None and actor.runs_scenes:
        return
    if owner is None or not (actor.is_storyteller or controls(actor, owner)):
        raise Refused(f"{name} can only be placed for a character of your own.", rule="objects", field="owner")
    if not objects.may_own(material, owner.sheet):
        raise Refused(f"{owner} is not of a kind that may own {name}.", rule="objects", field="owner")
