"""What the field screen shows."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.utils import timezone

from campaigns.models import Member
from characters.models.character import MAY_AIL
from characters.queries.health import Health, health_of_all
from characters.queries.roster import in_play
from combat.models import Call, Death
from combat.queries.whereabouts import in_the_story
from scenes.models import Part, Scene
from scenes.queries.cast import cast_of

ANSWER_SHOWN_FOR = timedelta(minutes=5)


@dataclass(frozen=True)
class Player:
    """One of the member's own characters, and the live game that they are in."""

    health: Health
    game: Scene | None
    joinable: list[Scene]  # any newer game, and their own if its stakes have risen


def own_characters(member: Member, games: list[Scene]) -> list[Player]:
    """Those in a game come first. `games` is newest first."""
    characters = list(in_play(member.characters.all()).order_by("name", "id"))
    parts = Part.objects.filter(scene__in=games, character__in=characters, left=False).order_by("scene_id")
    newest = {part.character_id: part for part in parts}
    scenes = {game.pk: game for game in games}
    players = []
    for health in health_of_all(member.campaign, characters):
        part = newest.get(health.character.pk)
        game = scenes[part.scene_id] if part else None
        joinable = games[: games.index(game)] if game else list(games)
        if part and game and part.agreed_stakes != game.standing_stakes:
            joinable.append(game)
        players.append(Player(health, game, joinable))
    return sorted(players, key=lambda player: player.game is None)


def the_fallen(member: Member) -> list[Health]:
    """For storytellers only."""
    unwell = in_the_story(member.campaign).filter(MAY_AIL, unwell=True).select_related("player")
    return [health for health in health_of_all(member.campaign, list(unwell)) if health.rough == "down"]


def npcs_in(member: Member, game: Scene) -> list[Health]:
    """For those who run scenes only."""
    npcs = in_play(cast_of(member, game).filter(player=None))
    return health_of_all(member.campaign, list(npcs.order_by("name", "id")))


def own_call(member: Member) -> Call | None:
    """The one that waits, or whose storyteller answered a moment ago and has ruled on nothing since."""
    call = Call.objects.filter(by=member).order_by("id").last()
    if call and call.answered_at:
        since = member.campaign.rulings.filter(by=call.answered_by_id, at__gt=call.answered_at)
        if not answer_lasts(call) or since.exists():
            return None
    return call


def answer_lasts(call: Call | None) -> int:
    """For how many more seconds the caller is told that a storyteller is on the way."""
    if not (call and call.answered_at):
        return 0
    return max(0, ceil((call.answered_at + ANSWER_SHOWN_FOR - timezone.now()).total_seconds()))


def last_death(member: Member) -> Death | None:
    deaths = member.campaign.deaths.filter(character__player=member, reversed_at=None)
    return deaths.select_related("character", "defeat").order_by("id").last()
