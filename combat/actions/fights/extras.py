from campaigns.access import require_runs_scenes
from campaigns.locking import action
from campaigns.models import Member, Weapon
from characters.actions.creation import create_character
from characters.models import Character
from combat.access.fights import require_scene
from combat.actions.fights import course
from combat.actions.fights.stakes import bring_in
from rules.explanation import Refused
from scenes.actions.cast import enter_scene
from scenes.actions.writing import pace
from scenes.models import Scene

MOST_AT_ONCE = 12


@action
def add_extras(
    actor: Member,
    *,
    scene: Scene,
    name: str,
    count: int,
    species: str,
    attributes: int = 2,
    skills: int = 1,
    weapon: Weapon | None = None,
    hidden: bool = False,
    fighting: bool = False,
) -> list[Character]:
    """A handful of like NPCs, straight into the scene. Each has a full sheet, to fill in later if it matters."""
    require_runs_scenes(actor, "add NPCs")
    require_scene(actor, scene)
    pace(actor)
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refused(f"Add from 1 to {MOST_AT_ONCE} at a time.", field="count")
    dots = {"attribute": attributes, "skill": skills}
    traits = {key: dots[trait.kind] for key, trait in actor.campaign.rules.traits.items() if trait.kind in dots}
    extras = [
        create_character(
            actor,
            name=each,
            species=species,
            npc=True,
            hidden=hidden,
            traits=traits,
            weapons=[weapon] if weapon else [],
        )
        for each in _names(scene, name.strip(), count, hidden=hidden)
    ]
    for extra in extras:
        enter_scene(actor, scene=scene, character=extra)
    if fighting and (fight := course.running(actor, scene)):
        bring_in(actor, fight=fight, characters=extras)
    return extras


def _names(scene: Scene, name: str, count: int, *, hidden: bool) -> list[str]:
    """Reinforcements carry on the numbering. The seen skip no number for the hidden, which would give them away."""
    if not name:
        raise Refused("Give them a name.", field="name")
    parts = scene.parts.all() if hidden else scene.parts.filter(character__hidden=False)
    taken = set(parts.values_list("character__name", flat=True))
    if count == 1 and not {name, f"{name} 1"} & taken:
        return [name]
    numbered = (f"{name} {number}" for number in range(1, len(taken) + count + 1))
    return [each for each in numbered if each not in taken][:count]
