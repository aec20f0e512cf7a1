from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.access import require_runs_scenes
from campaigns.gate import button_view, member_view, storyteller_view
from campaigns.models import Member
from characters.access import controls, find_character, require_control
from combat.access.fights import find_fight, find_fighter, require_scene, visible_cast
from combat.actions.fights import endings, stakes, turns
from combat.actions.fights.extras import add_extras
from combat.actions.fights.hazards import apply_hazard
from combat.forms import fights as forms
from combat.models import Fighter, Footing
from combat.queries.fights import unended_fight
from combat.queries.stakes import in_words, stakes_in, terms_for
from pages.dialogs import dialog, show_dialog
from pages.forms import Confirm
from pages.parameters import whole_number
from pages.responses import done
from rules.explanation import Refused
from scenes.access import find_scene


@member_view
def start(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = find_scene(member, scene_id)

    def act(data: dict[str, Any]) -> None:
        stakes.start_fight(member, scene=scene, **data)

    intro = "Starting it agrees to the stakes for your own character. Every other player is asked."
    cast = list(visible_cast(member, scene))
    title = "Start a fight"
    return dialog(
        request, forms.StartForm, act, title=title, submit="Start the fight", intro=intro, member=member, cast=cast
    )


@member_view
def bring_in(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    fight = find_fight(member, fight_id)
    inside = fight.fighters.exclude(footing=Footing.OUT).values("character")
    if not (others := list(visible_cast(member, fight.scene).exclude(pk__in=inside))):
        raise Refused("Everyone in the scene is in the fight already.")
    return dialog(
        request,
        forms.BringInForm,
        lambda data: stakes.bring_in(member, fight=fight, **data),
        title="Bring others in",
        submit="Bring them in",
        intro=f"NPCs join at once. Players are asked to agree to {in_words(fight.stakes)}.",
        cast=others,
    )


@member_view
def change_stakes(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    fight = find_fight(member, fight_id)
    return dialog(
        request,
        forms.StakesForm,
        lambda data: stakes.change_stakes(member, fight=fight, **data),
        title="Change the stakes" if member.is_storyteller else "Raise the stakes",
        submit="Set the stakes",
        intro="Raising them agrees for your own character. Everyone else keeps the old stakes until they agree too.",
        member=member,
        initial={"stakes": fight.stakes, "imposed": fight.imposed},
    )


@button_view
def agree(request: HttpRequest, member: Member, fight_id: int, character_id: int) -> HttpResponse:
    fight, character = find_fight(member, fight_id), find_character(member, character_id)
    shown = whole_number(request.POST.get("stakes", "")) or 0
    stakes.agree_to_stakes(member, fight=fight, character=character, stakes=shown)
    return done(request)


@button_view
def decline(request: HttpRequest, member: Member, **route: int) -> HttpResponse:
    stakes.decline_stakes(member, fighter=_fighter(member, **route))
    return done(request)


@button_view
def take_back(request: HttpRequest, member: Member, **route: int) -> HttpResponse:
    stakes.take_back_agreement(member, fighter=_fighter(member, **route))
    return done(request, "Your agreement is taken back.")


@button_view
def end_turn(request: HttpRequest, member: Member, **route: int) -> HttpResponse:
    turns.end_turn(member, fighter=_fighter(member, **route))
    return done(request)


@button_view
def leave(request: HttpRequest, member: Member, **route: int) -> HttpResponse:
    endings.leave_fight(member, fighter=_fighter(member, **route))
    return done(request)


@member_view
def fighter_menu(request: HttpRequest, member: Member, **route: int) -> HttpResponse:
    fighter = _fighter(member, **route)
    fight, character = fighter.fight, fighter.character
    if not member.runs_scenes:
        require_control(member, character)
    if fight.is_over or fighter.footing == Footing.OUT:
        raise Refused(f"{character} is no longer in this fight.")
    bound = stakes_in(fight, fighter)
    context = {"fighter": fighter, "fight": fight, "is_own": controls(member, character), "member": member}
    context |= {"bound": bound, "in_play": not character.defeated}
    intro = f"Fighting at {in_words(bound)}." if bound else "Has not agreed to the stakes."
    return show_dialog(request, "fights/fighter.html", context | {"title": character.name, "intro": intro})


@member_view
def initiative(request: HttpRequest, member: Member, **route: int) -> HttpResponse:
    fighter = _fighter(member, **route)
    return dialog(
        request,
        forms.InitiativeForm,
        lambda data: turns.set_initiative(member, fighter=fighter, **data),
        title=f"Initiative for {fighter}",
        submit="Set it",
        intro="The site rolled d10 + Dexterity + Wits. A number typed in here takes its place, and the log says so.",
    )


@button_view
def agree_to_end(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    endings.agree_to_end(member, fight=find_fight(member, fight_id))
    return done(request)


@storyteller_view
def end(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    fight = find_fight(member, fight_id)
    return dialog(
        request,
        Confirm,
        lambda data: endings.end_fight(member, fight=fight),
        title="End the fight",
        submit="End the fight",
        intro="Healing resumes, and unanswered attacks do nothing. Defeats stay open until they are settled.",
    )


@member_view
def surrender(request: HttpRequest, member: Member, scene_id: int, character_id: int) -> HttpResponse:
    scene, character = find_scene(member, scene_id), find_character(member, character_id)
    require_control(member, character)

    def act(data: dict[str, Any]) -> None:
        endings.surrender(member, scene=scene, character=character, **data)

    bound = terms_for(scene, character).stakes
    intro = f"This is a defeat at {in_words(bound)}" if bound else "This is a defeat with nothing at stake"
    return dialog(
        request,
        forms.SurrenderForm,
        act,
        title=f"{character} surrenders",
        submit="Surrender",
        intro=f"{intro}, and cannot be taken back. A coup de grâce would still need them struck down.",
        danger=True,
        others=[each for each in visible_cast(member, scene) if each != character],
    )


@member_view
def hazard(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = find_scene(member, scene_id)
    require_runs_scenes(member, "apply a hazard")

    def act(data: dict[str, Any]) -> None:
        apply_hazard(member, scene=scene, **data)

    intro = (
        "It reaches NPCs at once. A player's character is hurt when the player takes it, or a storyteller resolves it."
    )
    cast = list(visible_cast(member, scene))
    return dialog(
        request, forms.HazardForm, act, title="A hazard", submit="Apply it", intro=intro, member=member, cast=cast
    )


@member_view
def extras(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = find_scene(member, scene_id)
    require_runs_scenes(member, "add NPCs")
    require_scene(member, scene)

    def act(data: dict[str, Any]) -> None:
        add_extras(member, scene=scene, **data)

    in_fight = bool((fight := unended_fight(scene)) and not fight.is_over)
    return dialog(
        request, forms.ExtrasForm, act, title="Quick NPCs", submit="Add them", member=member, in_fight=in_fight
    )


def _fighter(member: Member, fight_id: int, character_id: int) -> Fighter:
    return find_fighter(member, find_fight(member, fight_id), character_id)
