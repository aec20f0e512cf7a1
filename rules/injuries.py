"""The injuries that a loser may take instead of dying, and what each does to rolls."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.durations import DAY
from rules.modifiers import Clause
from rules.traits import ROLL_TAGS, table
from rules.wording import either

LOCK = 14 * DAY  # of real time
FIGHTING = ("attack", "defence")
# What a campaign's own injury may hinder.
INJURY_TAGS = {"attack": "Attacks", "defence": "Defence", **ROLL_TAGS}


@dataclass(frozen=True, slots=True)
class Injury:
    key: str
    name: str  # gives no species away
    healable: str  # the wording for those who heal as mortals
    gruesome: str  # and for everyone else
    play: str  # what there is to play out, under any rule set
    d20: tuple[Clause, ...] = ()  # its effects under the crossover rules
    dice: tuple[Clause, ...] = ()  # and on a V5 pool
    barred_by: str = ""  # a merit
    graver: str = ""  # what a second one becomes


def fewer_dice(dice: int, *tags: str) -> Clause:
    return Clause(f"-{dice} dice on {either(tags)} rolls", tags, penalty=-dice)


def minus(points: int, *tags: str) -> Clause:
    return Clause(f"-{points} on {either(tags)} rolls", tags, penalty=-points)


def harder(difficulty: int, tag: str) -> Clause:
    return Clause(f"+{difficulty} difficulty on {tag} feats", (tag,), difficulty=difficulty)


NO_VOICE = Clause("no singing, speeches or other use of the voice", ("voice",), impossible=True)

INJURIES = table(
    Injury(
        "disfigured",
        "Disfigured",
        "Battered face",
        "Ruined face",
        "People stare, or look away. It may come with a permanent derangement or phobia.",
        d20=(
            Clause("+2 difficulty on uncontested social feats", ("social",), unless=("contested",), difficulty=2),
            Clause("-2 on contested social rolls", ("social",), needs=("contested",), penalty=-2),
        ),
        dice=(fewer_dice(2, "social"),),
    ),
    Injury(
        "muted",
        "Muted",
        "Crushed throat",
        "Torn-out tongue",
        "Only notes and signs get a meaning across.",
        d20=(
            Clause(
                "+5 difficulty on social feats that need communication",
                ("social",),
                needs=("communication",),
                difficulty=5,
            ),
            NO_VOICE,
        ),
        dice=(fewer_dice(3, "communication"), NO_VOICE),
    ),
    Injury(
        "deafened",
        "Deafened",
        "Burst eardrums",
        "Gouged ears",
        "Speech and warnings are easily missed.",
        d20=(minus(3, "hearing"),),
        dice=(fewer_dice(3, "hearing"),),
    ),
    Injury(
        "one_eye",
        "Blinded in one eye",
        "Damaged eye",
        "Lost eye",
        "One side is dark, and distances deceive.",
        d20=(minus(3, "sight", "attack"), Clause("defence total halved, rounded down", ("defence",), halved=True)),
        dice=(fewer_dice(2, "sight", *FIGHTING),),
        barred_by="blind_fighting",
        graver="both_eyes",
    ),
    Injury(
        "both_eyes",
        "Blinded in both eyes",
        "Both eyes damaged",
        "Both eyes lost",
        "The way is found by touch, by ear or on someone's arm.",
        d20=(
            minus(5, "sight", "attack"),
            Clause("-5 and no bonus on defence rolls", ("defence",), penalty=-5, no_bonus=True),
        ),
        dice=(fewer_dice(4, "sight", *FIGHTING),),
        barred_by="blind_fighting",
    ),
    Injury(
        "one_arm",
        "One arm useless",
        "Broken arm",
        "Lost arm",
        "Everything is done with one hand.",
        d20=(harder(2, "manual"), minus(2, *FIGHTING)),
        dice=(fewer_dice(2, "manual", *FIGHTING),),
        barred_by="ambidextrous",
        graver="both_arms",
    ),
    Injury(
        "both_arms",
        "Both arms useless",
        "Both arms broken",
        "Both arms lost",
        "Nothing can be held or carried.",
        d20=(
            harder(3, "physical"),
            minus(5, *FIGHTING),
            Clause("a further -10 and no bonus on Dexterity rolls", ("dexterity",), penalty=-10, no_bonus=True),
        ),
        dice=(fewer_dice(4, "manual", *FIGHTING),),
        barred_by="ambidextrous",
    ),
    Injury(
        "one_leg",
        "One leg useless",
        "Broken leg",
        "Lost leg",
        "A limp or a crutch, and no running.",
        d20=(harder(2, "physical"), minus(2, "movement", "defence"), Clause("half speed")),
        dice=(fewer_dice(2, "movement", "defence"),),
        graver="disabled",
    ),
    Injury(
        "disabled",
        "Unable to walk",
        "Injured spine",
        "Severed spine",
        "Getting about takes a wheelchair or a friend.",
        d20=(
            minus(3, *FIGHTING),
            Clause(
                "Dexterity and Athletics count as 0, unless throwing",
                ("dexterity", "athletics"),
                unless=("throwing",),
                zeroed=True,
            ),
            Clause(
                "+20 difficulty on feats of Dexterity + Athletics, unless throwing",
                ("dexterity",),
                needs=("athletics",),
                unless=("throwing",),
                difficulty=20,
            ),
            Clause("a wheelchair goes 2 × Strength metres a turn; an electric one goes 6 and leaves the hands free"),
        ),
        dice=(fewer_dice(4, "movement", *FIGHTING),),
    ),
)


@dataclass(frozen=True, slots=True)
class Custom:
    """A campaign's own injury, as it stood when it was taken."""

    key: str
    name: str
    description: str = ""
    tags: tuple[str, ...] = ()
    penalty: int = 0

    def injury(self) -> Injury:
        texts = (self.key, self.name, self.name, self.name, self.description)
        if not (self.tags and self.penalty):
            return Injury(*texts)
        points = abs(self.penalty)
        return Injury(*texts, d20=(minus(points, *self.tags),), dice=(fewer_dice(points, *self.tags),))


def custom_injury(key: str, name: str, description: str, tags: Iterable[str], penalty: int) -> dict[str, Any]:
    """The `custom` of an `injure` event. Rolls with any of `tags` lose `penalty`, whatever its sign."""
    return {"key": key, "name": name, "description": description, "tags": sorted(tags), "penalty": -abs(penalty)}
