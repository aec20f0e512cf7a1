"""The Ninth Observatory: a live game under way, with one mage out cold and a call for an ST."""

from combat.actions import field
from combat.actions.moves import make_move
from nightledger.demo.sample.troupe import Troupe
from scenes.actions.cast import enter_scene
from scenes.models import Stakes


def play() -> None:
    troupe = Troupe("The Ninth Observatory", "larp", "A weekend game of mages, played in the woods above the town.")
    ash = troupe.character(troupe.jonah, "Ash Calloway", "mage", "stamina 3, armour 1", carries=["Club"])
    noor = troupe.character(
        troupe.priya, "Doctor Noor", "mage", "stamina 1", carries=["Forces, bashing"], lines=[("power", "Forces", 3)]
    )
    scene = field.start_live_game(troupe.st, title="Saturday night", stakes=Stakes.INJURY)
    for each in (ash, noor):
        enter_scene(troupe.voice(each), scene=scene, character=each, agreed_stakes=Stakes.INJURY)
    for wounded, kind in ((ash, "lethal"), (noor, "bashing"), (noor, "bashing")):
        make_move(troupe.voice(wounded), character=wounded, move="hit", inputs={"type": kind}, scene=scene)
    field.call_to_the_field(troupe.jonah, place="By the broken telescope")
