"""Reads what was typed in the composer: prose, and lines such as `/roll strength + brawl vs 3`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from rules.explanation import Refused
from rules.rolls import RollRequest
from rules.schema import Trait

MOST_ROLLS = 5
LONGEST_COMMAND = 400

_COMMAND = re.compile(r"\s*/([a-z]+)(.*)", re.IGNORECASE)
_CLAUSE = re.compile(r"(?:^| )(vs|with)\.?(?: |$)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,4}")
_PLAIN_DICE = re.compile(r"([0-9]{0,4})d([0-9]{1,5})", re.IGNORECASE)
EXAMPLE = "/roll strength + brawl vs 3"


@dataclass(frozen=True, slots=True)
class Command:
    asked: str  # "strength + brawl vs 3"
    purpose: str  # what followed the colon
    secret: bool


def split(text: str) -> tuple[str, list[Command]]:
    """A line that begins with a slash and a letter is a command, so a mistyped one is never posted as prose."""
    prose, commands = [], []
    for line in text.split("\n"):
        found = _COMMAND.fullmatch(line)
        if not found:
            prose.append(line)
            continue
        name = found[1].lower()
        if name not in ("roll", "r", "secret"):
            raise Refused(
                f"There is no /{name[:20]} command. Try {EXAMPLE}, or write \\/ to begin a line with a slash."
            )
        if len(line) > LONGEST_COMMAND:
            raise Refused(f"A command holds up to {LONGEST_COMMAND} characters. Put the story on a line of its own.")
        asked, _, purpose = " ".join(found[2].split()).partition(":")
        commands.append(Command(asked.strip(), purpose.strip(), secret=name == "secret"))
    if len(commands) > MOST_ROLLS:
        raise Refused(f"A post holds up to {MOST_ROLLS} rolls.")
    return "\n".join(prose).strip(), commands


def plain_dice(asked: str) -> tuple[int, int] | None:
    """How many dice, and of how many sides, if that is all that was asked: `2d6`."""
    found = _PLAIN_DICE.fullmatch(asked)
    return (int(found[1] or 1), int(found[2])) if found else None


def request_of(
    asked: str, traits: Mapping[str, Trait], tags: Mapping[str, str], boosts: Mapping[str, str]
) -> RollRequest:
    """A trait, tag or boost may be typed by its key, its name, or just the beginning of either."""
    terms, *rest = _CLAUSE.split(asked)
    clauses = {word.lower(): value.strip() for word, value in zip(rest[::2], rest[1::2], strict=True)}
    if 2 * len(clauses) != len(rest):
        raise Refused("Use “vs” and “with” once each.")
    if "vs" in clauses and not _NUMBER.fullmatch(clauses["vs"]):
        raise Refused(f"A difficulty is a number: {EXAMPLE}. To say what a roll is for, add a colon first.")
    extras = set()
    if "with" in clauses:
        extras = {_look_up(word, {**tags, **boosts}, "option") for word in clauses["with"].split(",")}
    chosen, bonus = _terms(terms, traits)
    return RollRequest(
        traits=chosen,
        bonus=bonus,
        difficulty=int(clauses["vs"]) if "vs" in clauses else None,
        tags=frozenset(extras & tags.keys()),
        boosts=frozenset(extras & boosts.keys()),
    )


def _terms(terms: str, traits: Mapping[str, Trait]) -> tuple[tuple[str, ...], int]:
    names = {key: trait.name for key, trait in traits.items()}
    # Everyone who writes "str" means Strength, and not Streetwise.
    short = {key[:3]: key for key, trait in traits.items() if trait.kind == "attribute"}
    chosen, bonus = [], 0
    # A hyphen subtracts only before a number: traits such as Self-Control have one too.
    for term in re.sub(r"(?<=.)[-−] ?(?=[0-9])", "+-", terms).split("+"):
        if _NUMBER.fullmatch(term.strip().removeprefix("-")):
            bonus += int(term)
        else:
            chosen.append(short.get(_folded(term)) or _look_up(term, names, "trait"))
    return tuple(chosen), bonus


def _look_up(typed: str, names: Mapping[str, str], what: str) -> str:
    word = _folded(typed)
    if not word:
        raise Refused(f"Something is missing from that roll. It should look like {EXAMPLE}.")
    keys = {_folded(spelling): key for key, name in names.items() for spelling in (key, name)}
    if word in keys:
        return keys[word]
    begun = {key for spelling, key in keys.items() if spelling.startswith(word)}
    if len(begun) == 1:
        return begun.pop()
    near = begun or {keys[spelling] for spelling in get_close_matches(word, keys)}
    hint = f"Did you mean {' or '.join(sorted(names[key] for key in near))}?" if near else "See Help for the list."
    raise Refused(f"There is no {what} called “{typed.strip()}” here. {hint}")


def _folded(word: str) -> str:
    return " ".join(word.replace("_", " ").casefold().split())
