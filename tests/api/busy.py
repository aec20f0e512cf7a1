"""A table in the thick of things, with a real id and a valid body for every operation."""

from combat.actions.defeats import compromise
from combat.actions.fights import stakes
from combat.models import Defeat
from scenes.actions import posts
from scenes.models import Stakes
from tests.combat import beating, fighting
from tests.factories import CharacterFactory


def stir(table):
    """Vera's attack waits on Milo, and her offer on Bob's other character. Returns an id for each name."""
    fallen = CharacterFactory(player=table.bob, name="Fallen")
    table.scene.parts.create(character=fallen)
    beating.set_stakes(table, Stakes.KILL)
    hazard = table.campaign.weapons.filter(hazard=True).first()
    for _ in range(30):
        if not Defeat.objects.filter(loser=fallen).exists():
            beating.wound(table, fallen, table.campaign.rules.exposure(hazard.for_rules, 1), table.vera)
    defeat = Defeat.objects.get(loser=fallen)
    offer = compromise.offer_compromise(table.ann, defeat=defeat, options=beating.options("muted", "one_arm"))
    cast = [table.vera, table.milo, table.thug]
    fight = stakes.start_fight(table.ann, scene=table.scene, stakes=Stakes.INJURY, characters=cast)
    weapon = table.campaign.weapons.filter(innate=True).first()
    attack = fighting.attack(table, table.vera, table.milo, using=weapon.name)
    [entry] = posts.post(table.bob, scene=table.scene, kind="aside", text="Back in five.")
    return {
        "campaign_id": table.campaign.pk,
        "scene_id": table.scene.pk,
        "character_id": table.milo.pk,
        "attacker_id": table.milo.pk,
        "claimant_id": table.milo.pk,
        "target_id": table.vera.pk,
        "victor_id": table.vera.pk,
        "recipient_id": table.ann.pk,
        "weapon_id": weapon.pk,
        "hazard_id": hazard.pk,
        "entry_id": entry.pk,
        "fight_id": fight.pk,
        "attack_id": attack.pk,
        "defeat_id": defeat.pk,
        "offer_id": offer.pk,
    }


def least_body(schema, method, path, ids):
    """Only what is required."""

    def fill(shape, name=""):
        if "$ref" in shape:
            return fill(schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]])
        if "allOf" in shape:
            return fill(shape["allOf"][0])
        if shape["type"] == "object":
            return {key: fill(shape["properties"][key], key) for key in shape.get("required", ())}
        if shape["type"] == "array":
            return [fill(shape["items"], name.removesuffix("s"))]
        return ids.get(name) or shape.get("enum", [{"string": "x", "integer": 1, "boolean": True}[shape["type"]]])[0]

    body = schema["paths"][path][method.lower()].get("requestBody")
    return body and fill(body["content"]["application/json"]["schema"])
