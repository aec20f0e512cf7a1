"""How a fight takes people in, moves on and ends. The actions beside this file decide who may move it."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Kind
from campaigns.actions import notify
from campaigns.models import Campaign, Member
from characters import dice
from characters.actions import ledger
from characters.models import Character
from characters.queries.health import health_of, health_of_all, read_holds
from combat.access.fights import require_scene
from combat.models import Fight, FightEnding, Fighter, Footing, Result
from combat.queries import fights
from combat.queries.stakes import can_be_imposed_on, in_words
from pages.prepared import prepared
from rules.explanation import Refused
from scenes.actions import log
from scenes.actions.writing import pace
from scenes.models import EntryKind, Scene
from scenes.queries.presence import voices

MOST_FIGHTERS = 60


def running(actor: Member, scene: Scene) -> Fight | None:
    """The scene's fight, once whatever time has done to it is recorded."""
    fight = fights.unended_fight(scene)
    if fight:
        fight.campaign = actor.campaign
        catch_up(fight)
    return fight if fight and not fight.ending else None


def catch_up(fight: Fight) -> None:
    if not fight.ending and (fight.is_over or fight.scene.closed_at):
        end(fight, FightEnding.LAPSED if fight.is_over else FightEnding.CLOSED)


def require_running(actor: Member, fight: Fight, *, playing: bool = True) -> None:
    require_scene(actor, fight.scene, playing=playing)
    if fight.is_over:
        raise Refused("This fight has ended.", rule="stakes")
    if playing:
        pace(actor)


@prepared
def fighters_of(fight: Fight, *, with_players: bool = False) -> QuerySet[Fighter]:
    return fight.fighters.select_related("character__player" if with_players else "character").order_by("id")


def standing(fight: Fight, fighters: list[Fighter]) -> list[Fighter]:
    cast = health_of_all(fight.campaign, [each.character for each in fighters if each.is_fighting])
    return fights.on_their_feet(fighters, cast)


def place_of(fight: Fight, character: Character) -> Fighter:
    fighter, made = fight.fighters.get_or_create(character=character)
    if made and fight.fighters.count() > MOST_FIGHTERS:
        raise Refused(f"A fight holds {MOST_FIGHTERS} characters at most.")
    fighter.character = character
    return fighter


def draw_in(actor: Member, fight: Fight, character: Character) -> Fighter:
    """An NPC is in at once, and so is someone whom the stakes already bind. Anyone else is only asked."""
    fighter = place_of(fight, character)
    if fighter.is_fighting:
        return fighter
    ruled = fight.imposed and can_be_imposed_on(fight.campaign, character)
    fighter.asked = not (character.is_npc or (ruled and actor.is_storyteller) or fighter.agreement == fight.stakes)
    # Running away does not take back what was sealed. But only an ST puts anyone under an ST's kill stakes.
    if not fighter.asked or (fighter.agreement and not ruled):
        step_in(fight, fighter)
    else:
        fighter.footing = Footing.INVITED
        fighter.save()
    tell_the_stakes(actor, fight, fighter)
    return fighter


def tell_the_stakes(actor: Member, fight: Fight, fighter: Fighter) -> None:
    stakes = in_words(fight.stakes)
    text = f"{fighter} is asked to fight at {stakes}." if fighter.asked else f"{fighter} is in a fight at {stakes}."
    if not fighter.character.is_npc:
        notify.tell([fighter.character.player], Kind.ATTACKED, text, fight.scene.get_absolute_url(), but=actor)


def step_in(fight: Fight, fighter: Fighter) -> None:
    campaign, character = fight.campaign, fighter.character
    if fighter.initiative is None:
        [face] = dice.throw([campaign.rules.initiative_die])
        fighter.initiative = campaign.rules.initiative(health_of(campaign, character).situation, face)
    fighter.footing, fighter.would_end = Footing.FIGHTING, False
    fighter.save()
    ledger.hold(campaign, character, fight.hold, cause="In a fight", lapses_at=fight.lapses_at)


def step_out(fight: Fight, fighter: Fighter) -> None:
    """Any agreement that could still be taken back goes with them."""
    fighter.footing, fighter.asked = Footing.OUT, False
    fall_back(fighter)
    ledger.release(fight.campaign, fighter.character, fight.hold)


def fall_back(fighter: Fighter) -> None:
    fighter.agreed_stakes = fighter.sealed_stakes
    if fighter.agreed_stakes is None:
        fighter.agreed_by = None
    fighter.save()


def seal(fighter: Fighter | None) -> None:
    """Their player has attacked or defended under the stakes, which can no longer be taken back."""
    if fighter and fighter.is_fighting and fighter.agreement and fighter.agreement != fighter.sealed_stakes:
        fighter.sealed_stakes = fighter.agreement
        fighter.save(update_fields=["sealed_stakes"])


def use_turn(fight: Fight, fighter: Fighter, round_now: int) -> None:
    # Said only now, so that the last blow of a round is answered before the log moves on.
    if round_now != fight.round:
        say(fight, f"Round {round_now} begins.")
    fight.round = fighter.acted_in = round_now
    fighter.save(update_fields=["acted_in"])


def keep_alive(fight: Fight) -> None:
    """Somebody has acted, so the answer time starts again."""
    fight.lapses_at, fight.reminded = timezone.now() + fight.campaign.answer_time, False
    fight.save(update_fields=["lapses_at", "reminded", "round", "turn"])
    ledger.extend_holds(fight.campaign, fight.hold, fight.lapses_at)


def move_on(
    actor: Member, fight: Fight, *, told: Character | None = None, fighters: list[Fighter] | None = None
) -> None:
    """After an action: end a fight that nobody wants, or say whose turn it is, unless they have just been `told`."""
    fighters = fighters or fighters_of(fight)
    on_foot = standing(fight, fighters)
    inside = sum(each.footing != Footing.OUT for each in fighters)
    may_join = sum(each.footing == Footing.INVITED for each in fighters)
    if inside < 2 or (len(on_foot) + may_join < 2 and _is_decided(fight, fighters)):
        return end(fight, FightEnding.DESERTED)
    if any(each.would_end and each.is_fighting for each in fighters) and all(each.would_end for each in on_foot):
        return end(fight, FightEnding.AGREED)
    _, fighter = fights.whose_turn(fight, on_foot)
    if fighter and fighter.character_id != fight.turn_id and fighter.character != told:
        text, url = f"It is {fighter}'s turn in {fight.scene}.", fight.scene.get_absolute_url()
        notify.tell(voices(fight.scene, fighter.character), Kind.TURN, text, url, but=actor)
    fight.turn = fighter.character if fighter else None
    return keep_alive(fight)


def end_those_decided(campaign: Campaign, loser: Character) -> None:
    """The loser's defeat has ended, which may be all that their fights were waiting for."""
    for fight in _unended_with(campaign, loser):
        if not fight.is_over and _is_decided(fight, fighters_of(fight)):
            end(fight, FightEnding.DESERTED)


@prepared
def _unended_with(campaign: Campaign, character: Character) -> QuerySet[Fight]:
    in_it = Exists(Fighter.objects.filter(fight=OuterRef("pk"), character=character))
    return campaign.fights.filter(in_it, ending="").select_related("scene")


def _is_decided(fight: Fight, fighters: list[Fighter]) -> bool:
    """The hidden, and those who may yet agree to the stakes, could still carry it on."""
    inside = [each.character for each in fighters if each.footing != Footing.OUT]
    if any(character.defeated for character in inside):
        return False
    return sum(not health.cannot_act for health in health_of_all(fight.campaign, inside)) < 2


def end(fight: Fight, ending: FightEnding) -> None:
    fight.ending, fight.turn = ending, None
    # A defeat may have ended it since the caller read it.
    if not Fight.objects.filter(pk=fight.pk, ending="").update(ending=ending, turn=None):
        return
    fighters = fighters_of(fight, with_players=True)
    read_holds([each.character for each in fighters])
    for fighter in fighters:
        if fighter.is_fighting:
            ledger.release(fight.campaign, fighter.character, fight.hold)
    if fight.attacks.filter(result="").update(result=Result.LAPSED):
        notify.refresh_desks(fight.campaign)
    if ending != FightEnding.RULED:
        say(fight, f"The fight is over: {ending.label.lower()}.")
    notify.nudge(each.character.player for each in fighters)


def say(fight: Fight, text: str, actor: Member | None = None, about: Character | None = None) -> None:
    log.append(fight.campaign, fight.scene, EntryKind.EVENT, text, author=actor, character=about)


def announce(actor: Member, fight: Fight, characters: Iterable[Character], sentence: str) -> None:
    """`sentence` has a `{}` for their names. The hidden get a line of their own."""
    characters = list(characters)
    for hidden in (False, True):
        if named := [each for each in characters if each.hidden == hidden]:
            say(fight, sentence.format(", ".join(map(str, named))), actor, named[0] if hidden else None)


def rule(actor: Member, scene: Scene, text: str, reason: str = "", about: Character | None = None) -> None:
    """An ST's decision goes in the log and in the audit trail."""
    sentence = f"{actor} {text}"
    log.rule(actor, scene, sentence, reason, about)
    notify.record_ruling(actor, "fight", f"{sentence}, in {scene}", reason)
