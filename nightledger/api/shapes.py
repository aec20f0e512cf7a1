"""The types that several resources take and give."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Generic, Literal, Self, TypeVar, cast

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt

from campaigns.models import Member
from characters.models import Character
from combat.access.fights import may_know_of
from pages.forms import LONGEST_REASON
from pages.paging import Page
from rules import explanation
from rules.fields import LONGEST_INPUT
from scenes.models import Stakes

LARGEST_ID = 2**53 - 1  # the most that every JSON reader holds exactly
LONGEST_KEY = 100
MOST_KEYS = 30
MOST_DICE = 200

Item = TypeVar("Item")


def text(longest: int, shortest: int = 0) -> Any:
    return Field(min_length=shortest, max_length=longest, pattern=r"^[^\x00]*$", json_schema_extra=_without_pattern)


def _without_pattern(schema: dict[str, Any]) -> None:
    """Swagger UI would make its examples from the pattern, out of random characters."""
    del schema["pattern"]


def text_of(model: Any, field: str, shortest: int = 0) -> Any:
    """As long as its column allows."""
    return text(model._meta.get_field(field).max_length, shortest)


Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]
Key = Annotated[str, text(LONGEST_KEY, 1)]
Keys = Annotated[list[Key], Field(max_length=MOST_KEYS)]
Reason = Annotated[str, text(LONGEST_REASON, 1)]
Value = StrictBool | Annotated[StrictInt, Field(ge=-LARGEST_ID, le=LARGEST_ID)] | Annotated[str, text(LONGEST_INPUT)]
Inputs = Annotated[dict[Key, Value], Field(max_length=MOST_KEYS)]
StakesName = Literal["harmless", "injury", "kill"]


class In(BaseModel):
    """A misspelt field is refused: ignoring `secret` would be worse."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class Out(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Listing(Out, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The path and query of the next page.")

    @classmethod
    def of(cls, page: Page[Any], items: Iterable[Item]) -> Self:
        return cls(items=list(items), next=page.next_url or None)


class ReasonIn(In):
    reason: Reason


class RerollIn(In):
    dice: list[Annotated[int, Field(ge=0, lt=MOST_DICE)]] = Field(
        max_length=MOST_DICE, description="The positions of the dice to throw again, from 0."
    )


class Named(Out):
    id: int
    name: str


class Who(Out):
    """A character. A hidden NPC has no id, and no name of its own."""

    id: int | None
    name: str


class StepOut(Out):
    text: str
    rule: str = Field(description="Its anchor in the rulebook, or empty.")


def _unpacked(steps: Iterable[Sequence[str] | explanation.Step]) -> list[explanation.Step]:
    """The database keeps each as a pair."""
    return [step if isinstance(step, explanation.Step) else explanation.Step(*step) for step in steps]


Steps = Annotated[list[StepOut], BeforeValidator(_unpacked)]


class DieOut(Out):
    sides: int
    face: int
    kind: str
    success: bool


class Detail(Out):
    """The arithmetic of a roll or a wound. Only for those who may see the character's sheet."""

    summary: str = ""
    steps: Steps = []
    prompts: list[str] = Field([], description="What the player should now play out.")
    score: int | None = None
    outcome: str = ""
    dice: list[DieOut] = []


def detail_out(detail: Mapping[str, Any] | None) -> Detail | None:
    return Detail.model_validate(detail) if detail else None


def who(member: Member, character: Character) -> Who:
    if may_know_of(member, character):
        return Who(id=character.pk, name=character.name)
    return Who(id=None, name=character.public_name)


def stakes_name(stakes: int | None) -> StakesName | None:
    return cast(StakesName, Stakes(stakes).name.lower()) if stakes else None


def stakes_named(name: StakesName) -> int:
    return Stakes[name.upper()].value
