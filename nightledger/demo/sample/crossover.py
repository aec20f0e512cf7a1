"""Ashford by Night: a fight one blow from its end, with a compromise and a death behind it."""

from collections.abc import Callable
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from campaigns.actions import tables, writing
from campaigns.models import Role
from characters.actions import approval, editing, experience
from characters.models import Character
from combat.actions.defeats import compromise, death, review, victory
from combat.actions.moves import make_move
from combat.actions.objects import keeping, striking
from combat.models.defeat import Option
from nightledger.demo.sample.troupe import Troupe
from scenes.actions import posts, scenes, seats
from scenes.models import EntryKind, Stakes

DESCRIPTION = """A drowned mill town, where the dead keep the books and the wolves keep the river.

**To see the whole flow:** sign in as Priya, and answer the attack in *The Salt Warehouse*. As Jonah, offer a \
compromise or declare a coup de grâce. Answer as Priya, and rule on it as Marguerite."""


def play() -> Callable[[], object]:
    """Returns the last blow, still to be struck."""
    troupe = Troupe("Ashford by Night", "crossover", DESCRIPTION, zone="America/New_York")
    troupe.member("Odile", Role.NARRATOR)
    silas = troupe.character(
        troupe.jonah,
        "Silas Crane",
        "vampire",
        "dexterity 4, stamina 3, manipulation 3, wits 3, melee 4, athletics 2, finance 3, subterfuge 2, occult 1",
        carries=["Blade", "Silver blade", "Feeding"],
        lines=[("power", "Celerity", 2), ("power", "Dominate", 1), ("merit", "Resources", 3), ("flaw", "Enemy", 2)],
        concept="The mill's last bookkeeper",
        description="A narrow man in a good grey coat, with ink on one cuff that never washes out.",
        notes="Owes the Ferryman a name by midwinter.",
    )
    wren = troupe.character(
        troupe.priya,
        "Wren Okafor",
        "werewolf",
        "strength 4, dexterity 3, stamina 3, resolve 3, brawl 4, athletics 3, survival 3, awareness 2, medicine 1",
        carries=["Claws"],
        lines=[("power", "Razor Claws", 1), ("specialty", "Survival: rivers", 0), ("equipment", "A flat boat", 0)],
        concept="River warden",
        description="Mud to the knee, a lock-keeper's oilskin, and a way of standing between you and the door.",
    )
    editing.set_pool(troupe.priya, character=wren, key="gnosis", value=5)
    editing.set_pool(troupe.jonah, character=silas, key="blood", value=8)
    _the_past(troupe, silas, wren)
    _the_desk(troupe, silas, wren)
    return _tonight(troupe, silas, wren)


def _the_past(troupe: Troupe, silas: Character, wren: Character) -> None:
    st, tomas = troupe.st, troupe.member("Tomas")
    abel = troupe.character(
        tomas, "Brother Abel", "mage", "intelligence 4, occult 4", description="A defrocked priest."
    )
    sexton = troupe.character(
        None, "The Sexton", "risen", "strength 5, stamina 4, melee 3", carries=["Blade"], description="He digs."
    )
    scene = troupe.scene("Low Water", "St Brannock's churchyard", [abel, silas, wren, sexton])
    seats.take_seat(st, scene=scene)
    troupe.narrate(scene, "The river has drawn back, and left the graves that it took in the flood year standing open.")
    troupe.say(scene, abel, "“Go on ahead, both of you. He and I have a burial to argue about.”")
    troupe.fight(scene, Stakes.KILL, sexton, abel, silas)
    troupe.hit(scene, sexton, abel, "Blade", 8)
    troupe.hit(scene, sexton, silas, "Fists and feet", 9)

    spared = silas.defeats.get()
    offer = compromise.offer_compromise(st, defeat=spared, options=_options("disfigured", "one_leg"))
    compromise.pick_option(troupe.jonah, defeat=spared, offer_id=offer.pk, number=0)

    doomed = abel.defeats.get()
    offer = compromise.offer_compromise(st, defeat=doomed, options=_options("muted", "both_eyes"))
    posts.post(tomas, scene=scene, kind=EntryKind.ASIDE, text="Thank you, but this is the ending that he has earned.")
    compromise.decline_offer(tomas, defeat=doomed, offer_id=offer.pk, knowing_it_may_kill=True)
    victory.declare_coup_de_grace(st, defeat=doomed)
    grave = death.approve_death(st, defeat=doomed)
    review.write_epitaph(tomas, death=grave, epitaph="He held the gate, and finished the prayer.")
    make_move(troupe.jonah, character=silas, move="heal", inputs={"type": "bashing", "points": 8}, scene=scene)
    scenes.close_scene(st, scene=scene)


def _the_desk(troupe: Troupe, silas: Character, wren: Character) -> None:
    st, ines = troupe.st, troupe.member("Ines")
    moth = troupe.character(
        ines, "Moth", "changeling", "charisma 4, larceny 3", approved=False, concept="A thief of naps"
    )
    approval.submit(ines, character=moth, text="My first character here. Is Larceny 3 too much?")
    experience.award_experience(st, characters=[silas, wren], amount=8, reason="Low Water")
    wren.refresh_from_db()
    experience.request_spend(
        troupe.priya, character=wren, purchase="trait:medicine:1", cost=6, note="She sat up with Abel."
    )
    tables.save_injury(st, name="Branded", description="The town knows what you did.", tags=["social"], penalty=1)
    tables.add_trait(st, name="Boating", kind="skill", group="physical")
    writing.post_announcement(st, title="The midwinter moot", text="Next Friday, at the lock. Bring your grievances.")
    writing.save_lore(
        st, title="The river", text="Nothing that drowns in the Ash **stays** there.", storytellers_only=False
    )
    writing.save_lore(st, title="The Ferryman's price", text="He wants the town's first name.", storytellers_only=True)
    troupe.scene("The Midwinter Moot", "Ashford lock", [], starts_at=timezone.now() + timedelta(days=6))


def _tonight(troupe: Troupe, silas: Character, wren: Character) -> Callable[[], object]:
    st = troupe.st
    ferryman = troupe.character(None, "The Ferryman", "wraith", "stealth 5", hidden=True)
    scene = troupe.scene("The Salt Warehouse", "Ashford docks", [silas, wren, ferryman], content_notes="Blades, blood")
    seats.take_seat(st, scene=scene)
    door = keeping.place_object(st, scene=scene, name="The loading door", material="wood", size=Decimal(3))
    troupe.narrate(scene, "Rain comes through the roof in ropes. Somewhere behind the salt, a lamp has just gone out.")
    striking.strike_object(troupe.priya, thing=door, attacker=wren, weapon=troupe.weapon("Claws"), successes=4)
    troupe.say(
        scene, wren, "“You sold them the sluice keys, Silas. Abel *died* at that gate.”\n\n/roll wits + awareness"
    )
    troupe.say(scene, silas, "He closes the ledger on one finger, to keep his place. “I sold them a *copy*.”")
    whisper = "Something cold is standing behind you."
    posts.post(st, scene=scene, kind=EntryKind.WHISPER, text=whisper, recipients=[troupe.jonah])
    troupe.fight(scene, Stakes.KILL, silas, wren)
    troupe.hit(scene, wren, silas, "Claws", 4)
    troupe.hit(scene, silas, wren, "Silver blade", 4)
    troupe.say(scene, wren, "She looks at the smoke coming off her own arm, and laughs. “Of course it's silver.”")
    return lambda: troupe.attack(scene, silas, wren, "Silver blade", 5)


def _options(*injuries: str) -> list[Option]:
    return [Option(injuries=[injury], derangement="", terms="") for injury in injuries]
