"""One story is played twice, with Vera of two species. Her opponent must be shown the same words both times."""

import re

import pytest

from characters.actions.editing import set_pool
from combat.actions.defeats import compromise
from combat.actions.fights import answers
from combat.actions.moves import make_move
from rules.registry import RULESETS
from scenes.actions.seats import take_seat
from tests.combat import beating, fighting
from tests.proofs.matrix.junk import THOROUGH
from tests.proofs.matrix.knocking import knock, undone
from tests.proofs.matrix.people import ANN, BOB
from tests.proofs.matrix.routes import routes
from tests.proofs.matrix.world import ids_of
from tests.scenes.talk import say

SEEN = """scenes:scene scenes:markdown characters:roster characters:roster_csv characters:sheet combat:scene_moves
combat:attack combat:defeat combat:offer combat:field accounts:notices get_character get_health list_moves
get_scene get_fight get_attack get_defeat follow_log"""
# Anyone may tell roughly how hurt she is, and some take a blow better than others.
ROUGH = {"unhurt", "hurt", "badly", "harm", "b", "danger", "badge"}
TELLING = {"mortal", "torpor", "comatose", "incapacitated", "hunger", "blood", "aggravated", "superficial"}
TWINS = {"crossover": ["vampire", "werewolf"], "v5": ["vampire"], "larp": ["mage"]}


def shown_during_a_fight(world, ruleset, species):
    table = world.lay(ruleset, species)
    rules, vera, ids, shown = table.campaign.rules, table.vera, ids_of(table), {}
    fists = table.campaign.weapons.filter(innate=True).first().name

    def look(moment, **more):
        ids.update(more)
        for route in map(routes().get, SEEN.split()):
            if ids.keys() >= set(route.arguments):
                own = {"character_id": table.milo.pk} if route.name == "combat:attack" else {}
                shown[moment, route.name] = words_of(knock(world, BOB, "GET", route.address(ids | own)))
        # What he is told when he tries on her what only some species can do, or need.
        for move in ("feed", "mend", "heal", *(each.key for each in rules.aid)):
            address = routes()["combat:scene_move"].address(ids | {"move": move})
            shown[moment, move] = words_of(knock(world, BOB, "POST", address))

    def strike(score):
        attack = fighting.attack(table, table.milo, vera, score, fists)
        return answers.let_land(table.ann, attack=attack)

    take_seat(table.st, scene=table.scene)
    fighting.start(table, beating.Stakes.KILL)
    fighting.line_up(vera, table.milo)
    look("hurt", attack_id=strike(1).pk)
    blows = 0
    while not beating.fresh(vera).defeated:
        last, blows = strike(10 if rules.uses_dice else 1), blows + 1
        assert blows < 20
    defeat = vera.defeats.get()
    look("down", defeat_id=defeat.pk, attack_id=last.pk)
    offer = beating.offer(table, defeat, "muted", "one_arm", by=table.bob)
    compromise.pick_option(table.ann, defeat=defeat, offer_id=offer.pk, number=1)
    compromise.approve_compromise(table.st, defeat=defeat)
    look("injured")
    return shown, defeat.faces_death, words_of(knock(world, ANN, "GET", vera.get_absolute_url()))


def words_of(answer):
    assert list(answer.faults(ANN)) == []
    text = re.sub(r'[\w-]{22,}|\d{4}-\d\d-\d\dT[^"]*', "", f"{answer.headers.get('X-Toast', '')} {answer.text}")
    return {str(answer.status), *re.findall(r"[a-z]+", text.lower())} - ROUGH


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_opponent_cannot_tell_a_secret_species_from_a_mortal(world, wait, ruleset):
    def played(species):
        with undone():
            return shown_during_a_fight(world, ruleset, species)

    of_a_mortal, a_mortal_faces_death, a_mortals_sheet = played("mortal")
    faults = []
    for species in RULESETS[ruleset].species.keys() - {"mortal"} if THOROUGH else TWINS[ruleset]:
        shown, faces_death, sheet = played(species)
        for (moment, place), words in shown.items():
            different = words ^ of_a_mortal[moment, place]
            # Whose turn it is cannot be hidden, and it is a storyteller's when the rules have someone face death.
            if moment != "hurt" and faces_death != a_mortal_faces_death:
                different &= TELLING | set(species.split("_"))
            faults += [f"{species}, {moment}, {place}: {different}"] * bool(different)
        assert sheet != a_mortals_sheet
    assert faults == [], "\n".join(faults)


def test_hunger_dice_and_what_only_a_vampire_does_are_for_her_own_player(world):
    table = world.lay("v5")
    make_move(table.ann, character=table.vera, move="rouse", inputs={}, scene=table.scene)
    set_pool(table.st, character=table.vera, key="hunger", value=1)
    say(table, table.ann, "/roll wits + resolve with blood surge", table.vera)
    set_pool(table.st, character=table.vera, key="hunger", value=5)
    # So many that some fail bestially, and some are messy.
    for _ in range(6):
        say(table, table.ann, "/roll wits vs 9\n/roll wits + 40 vs 1\n" * 2, table.vera)

    def betrayed(who):
        pages = [
            knock(world, who, "GET", routes()[name].address(ids_of(table))) for name in ("scenes:scene", "follow_log")
        ]
        return set(re.findall("hunger|rouse|surge|bestial|messy", "".join(page.text for page in pages).lower()))

    assert betrayed(BOB) == set()
    assert betrayed(ANN) >= {"hunger", "rouse", "surge"}
