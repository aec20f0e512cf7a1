"""The limits and field types that every game's scenarios share."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NotRequired

from pydantic import BeforeValidator, ConfigDict, Field, GetPydanticSchema, with_config
from pydantic_core import core_schema
from typing_extensions import TypedDict

from rules.injuries import INJURIES
from rules.traits import MERITS

MOST_STEPS = 100_000
LONGEST_LINE = 16_000_000  # characters
LARGEST_AMOUNT = 1_000_000
HIGHEST_RATING = 100
LONGEST_WAIT = 10_000_000  # hours; the longest torpor is under half of this

STRICT = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def one_of(keys: Iterable[str]) -> GetPydanticSchema:
    """Like `Literal`, but with the keys of a table."""
    allowed = list(keys)
    return GetPydanticSchema(lambda _type, _handler: core_schema.literal_schema(allowed))


# JSON does not tell 3 from 3.0, and some tools always write the point.
Whole = BeforeValidator(lambda value: int(value) if type(value) is float and value.is_integer() else value)
Amount = Annotated[int, Field(ge=0, le=LARGEST_AMOUNT), Whole]
Rating = Annotated[int, Field(ge=0, le=HIGHEST_RATING), Whole]
Merits = list[Annotated[str, one_of(MERITS)]]
Steps = Field(max_length=MOST_STEPS, fail_fast=True)


@with_config(STRICT)
class Scenario(TypedDict):
    ruleset: str
    name: NotRequired[str | None]


@with_config(STRICT)
class AnyStep(TypedDict, total=False):
    expect: Any


class Wait(AnyStep):
    do: Literal["wait"]
    hours: NotRequired[Annotated[float, Field(ge=0, le=LONGEST_WAIT)]]


class Injure(AnyStep):
    do: Literal["injure"]
    injury: Annotated[str, one_of(INJURIES)]


class Treat(AnyStep):
    do: Literal["treat"]
    injury: str
