"""The Hollow Crown: Hunger, a shotgun, and an offer waiting for its answer."""

from characters.actions import editing
from combat.actions import sessions
from combat.actions.defeats import compromise
from combat.actions.moves import make_move
from combat.models.defeat import Option
from nightledger.demo.sample.troupe import Troupe
from scenes.actions import safety, seats
from scenes.models import Stakes


def play() -> None:
    troupe = Troupe("The Hollow Crown", "v5", "The prince is missing, and the court is pretending otherwise.")
    st = troupe.st
    lucia = troupe.character(
        troupe.priya,
        "Lucia Marsh",
        "vampire",
        "dexterity 3, charisma 4, composure 3, firearms 2, persuasion 4, insight 3, athletics 2, blood_potency 2",
        carries=["Small pistol"],
        lines=[("power", "Presence", 3), ("power", "Auspex", 1), ("merit", "Herd", 2)],
        concept="Keeper of the prince's diary",
        description="Evening dress at any hour, and never the same accent twice.",
    )
    dex = troupe.character(
        troupe.jonah,
        "Dex Amari",
        "thin_blood",
        "strength 3, stamina 3, wits 3, brawl 3, drive 3, streetwise 4, blood_potency 0",
        carries=["Knife"],
        concept="Night courier",
        description="A cycling jacket, a split lip, and somebody else's phone.",
    )
    hunter = troupe.character(None, "Agent Voss", "mortal", "firearms 4, armour 2", carries=["Shotgun"])
    editing.set_pool(troupe.priya, character=lucia, key="hunger", value=3)
    sessions.start_session(st)

    scene = troupe.scene("Level Minus Three", "The opera's car park", [lucia, dex, hunter])
    seats.take_seat(st, scene=scene)
    troupe.narrate(scene, "The prince's car is still in its bay. Its engine is warm, and so is the woman beside it.")
    troupe.say(scene, lucia, "“Officer, I think you have our keys.”\n\n/roll charisma + persuasion")
    troupe.fight(scene, Stakes.INJURY, hunter, lucia, dex)
    troupe.hit(scene, hunter, lucia, "Shotgun", 2)
    make_move(troupe.priya, character=lucia, move="mend", inputs={}, scene=scene)
    troupe.hit(scene, hunter, dex, "Shotgun", 3)
    options = [
        Option(injuries=["one_leg"], derangement="", terms=""),
        Option(injuries=["deafened"], derangement="", terms=""),
        Option(injuries=[], derangement="", terms="Dex carries her tracker for a month, and tells nobody."),
    ]
    compromise.offer_compromise(st, defeat=dex.defeats.get(), options=options)
    safety.report_scene(troupe.jonah, scene=scene, text="Could we check the range on that second shot?")
