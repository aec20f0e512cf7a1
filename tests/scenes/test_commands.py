import pytest

from rules.explanation import Refused
from rules.registry import RULESETS
from rules.rolls import RollRequest
from scenes import commands
from scenes.commands import Command

V5 = RULESETS["v5"]


def read(asked):
    return commands.request_of(asked, V5.traits, V5.roll_tags, {"blood_surge": "Blood Surge: +2 dice"})


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("strength + brawl", RollRequest(("strength", "brawl"))),
        ("STR+ath-1 VS 3", RollRequest(("strength", "athletics"), -1, 3)),
        ("wits + animal ken + 2 - 1", RollRequest(("wits", "animal_ken"), 1)),
        ("4", RollRequest(bonus=4)),
        (
            "dex with sight, blood surge vs 2",
            RollRequest(("dexterity",), 0, 2, frozenset({"sight"}), frozenset({"blood_surge"})),
        ),
    ],
)
def test_a_roll_is_read(asked, expected):
    assert read(asked) == expected


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ("", "Something is missing"),
        ("strength +", "Something is missing"),
        ("strength vs", "A difficulty is a number"),
        ("strength vs 2 vs 3", "once each"),
        ("strength + st", "Did you mean"),
        ("strength with luck", "no option called “luck”"),
    ],
)
def test_a_roll_that_cannot_be_read_says_why(asked, reason):
    with pytest.raises(Refused, match=reason):
        read(asked)


def test_commands_are_lifted_out_of_the_prose():
    assert commands.split("One and/or two\n /R  str + 1 : the door: oak\n\\/roll\n/secret 2d6") == (
        "One and/or two\n\\/roll",
        [Command("str + 1", "the door: oak", secret=False), Command("2d6", "", secret=True)],
    )
