"""Shorthand for the tests of fights."""

from combat.actions.fights import answers, attacks, stakes
from combat.actions.fights.strokes import Dice
from combat.models import Fighter
from scenes.access import readable
from scenes.models import Stakes


def player_of(table, character):
    return character.player or table.st


def start(table, at=Stakes.INJURY, *, agreed=True, others=()):
    """Ann starts it for Vera, against Milo."""
    characters = [table.vera, table.milo, *others]
    fight = stakes.start_fight(table.ann, scene=table.scene, stakes=at, characters=characters)
    if agreed:
        stakes.agree_to_stakes(table.bob, fight=fight, character=table.milo, stakes=at)
    return fight


def place(character):
    return Fighter.objects.filter(character=character).latest("id")


def line_up(*characters):
    """Sets the turn order, first to last."""
    for position, character in enumerate(characters):
        character.fighters.update(initiative=50 - position)


def weapon(table, name, carrier=None):
    found = table.campaign.weapons.get(name=name)
    if carrier:
        carrier.weapons.add(found)
    return found


def attack(table, attacker, target, typed=None, using="Fists and feet", **options):
    options.setdefault("dice", Dice(typed))
    return attacks.make_attack(
        player_of(table, attacker),
        scene=table.scene,
        attacker=attacker,
        target=target,
        weapon=weapon(table, using, attacker),
        **options,
    )


def hit(table, attacker, target, typed=None, using="Fists and feet"):
    return answers.let_land(player_of(table, target), attack=attack(table, attacker, target, typed, using))


def lost(table, character, track=0):
    return {mark.key: count for mark, count in table.health(character).condition.tracks[track].wounds if count}


def read(table, member):
    return list(table.scene.entries.filter(readable(member)).order_by("seq").values_list("text", flat=True))


def notices(member, kind=None):
    found = member.user.notices.order_by("id")
    return list((found.filter(kind=kind) if kind else found).values_list("text", flat=True))


def standing_stakes(table, at):
    table.scene.standing_stakes = at
    table.scene.save(update_fields=["standing_stakes"])
    table.scene.parts.filter(character__player__isnull=False).update(agreed_stakes=at)


def hide(character):
    character.hidden, character.name = True, "Lurker"
    character.save(update_fields=["hidden", "name"])
