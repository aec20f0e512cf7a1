"""Starting a fight, and agreeing to what it is for."""

from collections.abc import Sequence

from django.utils import timezone

from campaigns.access import require_storyteller
from campaigns.locking import action
from campaigns.models import Member
from characters.access import controls, require_control
from characters.models import Character
from characters.queries.health import health_of, health_of_all
from combat.access.fights import require_part_in, require_present, require_scene, visible_cast
from combat.actions.defeats import course as defeats
from combat.actions.fights import course
from combat.models import Fight, Fighter, Footing
from combat.queries.stakes import can_be_imposed_on, in_words, stakes_in
from rules import death
from rules.explanation import Refused
from scenes.actions.writing import pace
from scenes.models import Scene, Stakes


@action
def start_fight(
    actor: Member, *, scene: Scene, stakes: int, characters: Sequence[Character], imposed: bool = False
) -> Fight:
    """Starting it is the actor's agreement, for their own characters alone."""
    campaign = actor.campaign
    require_scene(actor, scene)
    pace(actor)
    if course.running(actor, scene):
        raise Refused("There is already a fight in this scene. Join that one.")
    _require_stakes(stakes)
    if len(set(characters)) < 2:
        raise Refused("A fight takes at least two.", field="characters")
    if not actor.runs_scenes and not any(controls(actor, each) for each in characters):
        raise Refused("One of them must be your own character.", field="characters")
    _require_able_to_fight(actor, scene, characters)
    if imposed:
        _require_imposable(actor, stakes, characters)
    fight = campaign.fights.create(
        scene=scene, started_by=actor, stakes=stakes, imposed=imposed, lapses_at=timezone.now() + campaign.answer_time
    )
    course.say(fight, f"{actor} starts a fight at {in_words(stakes)}.", actor)
    if imposed:
        _announce_imposed(actor, fight)
    _bring(actor, fight, characters)
    return fight


@action
def bring_in(actor: Member, *, fight: Fight, characters: Sequence[Character]) -> None:
    course.require_running(actor, fight)
    fighters = course.fighters_of(fight)
    require_part_in(actor, fighters, "bring others in")
    _require_able_to_fight(actor, fight.scene, characters)
    already = {each.character_id for each in fighters if each.footing != Footing.OUT}
    if not (newcomers := [each for each in characters if each.pk not in already]):
        raise Refused("Choose somebody who is not in the fight yet.", field="characters")
    _bring(actor, fight, newcomers)


@action
def agree_to_stakes(actor: Member, *, fight: Fight, character: Character, stakes: int) -> None:
    """Join, or follow a raise. `stakes` are those that the player was shown."""
    course.require_running(actor, fight)
    require_control(actor, character)
    if stakes != fight.stakes:
        raise Refused(f"That has changed: the fight is now at {in_words(fight.stakes)}.", rule="stakes")
    _require_able_to_fight(actor, fight.scene, [character])
    fighter = course.place_of(fight, character)
    if fighter.is_fighting and (character.is_npc or fighter.agreement == stakes):
        raise Refused(f"{character} is already fighting at {in_words(stakes)}.")
    _agree(actor, fight, fighter)
    course.move_on(actor, fight)


@action
def decline_stakes(actor: Member, *, fighter: Fighter) -> None:
    """Stay out; or, if the stakes were raised, fight on for no more than before."""
    fight = fighter.fight
    course.require_running(actor, fight, playing=False)
    require_control(actor, fighter.character)
    if not fighter.asked:
        raise Refused("That has already been answered.")
    fighter.asked = False
    if stakes_in(fight, fighter):
        fighter.save(update_fields=["asked"])
    else:
        course.step_out(fight, fighter)
    course.say(fight, f"{actor} does not agree to {in_words(fight.stakes)} for {fighter}.", actor)
    course.move_on(actor, fight)


@action
def take_back_agreement(actor: Member, *, fighter: Fighter) -> None:
    """Consent can be withdrawn even while the scene is paused."""
    fight = fighter.fight
    course.require_running(actor, fight, playing=False)
    require_control(actor, fighter.character)
    if not fighter.is_fighting or not fighter.agreement:
        raise Refused("There is no agreement to take back.", rule="stakes")
    if fighter.character.defeated:
        raise Refused(f"{fighter} is defeated, and the defeat keeps the stakes that it opened with.", rule="stakes")
    if not fighter.can_take_back:
        raise Refused(f"{fighter} has attacked or defended under these stakes, so they stand.", rule="stakes")
    course.fall_back(fighter)
    if not (stakes := stakes_in(fight, fighter)):
        course.step_out(fight, fighter)
    now = f"fights on at {in_words(stakes)}" if stakes else "is out of the fight"
    course.say(fight, f"{actor} takes back their agreement. {fighter} {now}.", actor)
    course.move_on(actor, fight)


@action
def change_stakes(actor: Member, *, fight: Fight, stakes: int, imposed: bool = False) -> None:
    """Anyone in it may raise them, which binds nobody else until they agree. Only an ST lowers or imposes them."""
    course.require_running(actor, fight)
    fighters = [each for each in course.fighters_of(fight) if each.footing != Footing.OUT]
    require_part_in(actor, fighters, "raise the stakes")
    _require_stakes(stakes)
    if (stakes, imposed) == (fight.stakes, fight.imposed):
        raise Refused("Those are the stakes already.", field="stakes")
    raised = stakes > fight.stakes
    if imposed:
        _require_imposable(actor, stakes, [each.character for each in fighters])
    elif not raised:
        require_storyteller(actor, "lower the stakes")
    fight.stakes, fight.imposed = stakes, imposed
    fight.save(update_fields=["stakes", "imposed"])
    if imposed:
        _announce_imposed(actor, fight)
    elif raised:
        course.say(fight, f"{actor} raises the fight to {in_words(stakes)}. Each player must agree again.", actor)
    else:
        course.rule(actor, fight.scene, f"sets the fight at {in_words(stakes)}, for those who agree")
        for field in ("sealed_stakes", "agreed_stakes"):
            fight.fighters.filter(**{f"{field}__gt": stakes}).update(**{field: stakes})
    present = set(visible_cast(actor, fight.scene).values_list("pk", flat=True))
    for fighter in course.fighters_of(fight):
        if fighter.footing != Footing.OUT and not fighter.character.is_npc and fighter.character_id in present:
            _ask_again(actor, fight, fighter, agrees=raised and not imposed)
    course.move_on(actor, fight)


def _ask_again(actor: Member, fight: Fight, fighter: Fighter, *, agrees: bool) -> None:
    if agrees and fighter.is_fighting and controls(actor, fighter.character):
        return _agree(actor, fight, fighter)
    bound = fight.imposed and can_be_imposed_on(fight.campaign, fighter.character)
    fighter.asked = not bound and fighter.agreement != fight.stakes
    if bound:
        course.step_in(fight, fighter)
    else:
        fighter.save(update_fields=["asked"])
    return course.tell_the_stakes(actor, fight, fighter)


def _bring(actor: Member, fight: Fight, characters: Sequence[Character]) -> None:
    characters = list(dict.fromkeys(characters))
    own = [each for each in characters if each.player_id == actor.pk]
    for character in own:
        _agree(actor, fight, course.place_of(fight, character))
    others = [course.draw_in(actor, fight, each) for each in characters if each not in own]
    course.announce(actor, fight, [each.character for each in others if each.is_fighting], "In the fight: {}.")
    course.announce(actor, fight, [each.character for each in others if each.asked], "Asked to agree: {}.")
    course.move_on(actor, fight)


def _agree(actor: Member, fight: Fight, fighter: Fighter) -> None:
    text = f"{fighter} joins the fight."
    if not fighter.character.is_npc:
        if fighter.agreed_by_id != actor.pk:
            fighter.sealed_stakes = None
        fighter.agreed_stakes, fighter.agreed_by = fight.stakes, actor
        text = f"{actor} agrees to {in_words(fight.stakes)} for {fighter}."
    fighter.asked = False
    course.step_in(fight, fighter)
    course.say(fight, text, actor, fighter.character)


def _announce_imposed(actor: Member, fight: Fight) -> None:
    course.rule(actor, fight.scene, "rules that this fight is to the death, for everyone who accepted that policy")


def _require_stakes(stakes: int) -> None:
    if stakes not in Stakes.values:
        raise Refused("Choose the stakes.", field="stakes")


def _require_able_to_fight(actor: Member, scene: Scene, characters: Sequence[Character]) -> None:
    require_present(actor, scene, characters, field="characters")
    for character in characters:
        defeats.require_settled(actor.campaign, character, field="characters")
        if health_of(actor.campaign, character).rough == "down":
            raise Refused(f"{character} is down, and stakes come first.", rule="stakes", field="characters")


def _require_imposable(actor: Member, stakes: int, characters: Sequence[Character]) -> None:
    require_storyteller(actor, "set stakes without each player's agreement")
    if actor.campaign.death_policy != death.STORYTELLER:
        raise Refused("Under this campaign's death policy, each player must agree.", rule="stakes", field="imposed")
    if stakes != Stakes.KILL:
        raise Refused("Only kill stakes can be set by a ruling.", rule="stakes", field="imposed")
    if any(each.rough == "down" or each.character.defeated for each in health_of_all(actor.campaign, characters)):
        raise Refused("Somebody is already down. Kill stakes must be set before that.", rule="stakes", field="imposed")
