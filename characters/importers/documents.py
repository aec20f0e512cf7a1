"""What the readers of JSON files share: parsing within limits, and errors that name the field."""

import html
import re
import unicodedata
from typing import Annotated, Any, TypeVar

import nh3
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import from_json

from rules.explanation import Refused

DEEPEST_NESTING = 40
LARGEST_NUMBER = 100_000
MOST_ERRORS_NAMED = 3
TOO_DEEP = f"The file is nested more than {DEEPEST_NESTING} levels deep."

_CONTROL_CHARACTERS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f\ufeff]")


def printable(text: str) -> str:
    return _CONTROL_CHARACTERS.sub("", text).strip()


def squash(text: str) -> str:
    """Without case, accents, spaces or punctuation, so that "Animal Ken" is `animal_ken`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:200]).casefold()))


def _without_markup(markup: str) -> str:
    broken = re.sub(r"(?i)<br\s*/?>|</(?:p|li|div|h\d)>", "\n", markup)
    return printable(html.unescape(nh3.clean(broken, tags=set())))


Text = Annotated[str, AfterValidator(printable)]
Keyword = Annotated[str, AfterValidator(squash)]
Html = Annotated[str, Field(max_length=100_000), AfterValidator(_without_markup)]
Count = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Signed = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class Part(BaseModel):
    """A part of a file. Unknown fields are ignored, and null or empty ones count as missing."""

    model_config = ConfigDict(coerce_numbers_to_str=True, validate_by_name=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value not in (None, "")}


Shape = TypeVar("Shape", bound=Part)


def parse(text: str) -> Any:
    try:
        document = from_json(text)
    except ValueError as error:
        too_deep = "recursion limit" in str(error)
        raise Refused(TOO_DEEP if too_deep else f"The file is not valid JSON: {error}.") from None
    level = [document]
    for _ in range(DEEPEST_NESTING):
        level = [inner for outer in level for inner in _inside(outer) if isinstance(inner, dict | list)]
    if level:
        raise Refused(TOO_DEEP)
    return document


def _inside(value: Any) -> Any:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def validate(shape: type[Shape], document: Any, source: str) -> Shape:
    try:
        return shape.model_validate(document)
    except ValidationError as error:
        faults = [
            f"{'.'.join(map(str, fault['loc']))[:100]}: {_complaint(fault)}"
            for fault in error.errors()[:MOST_ERRORS_NAMED]
        ]
        raise Refused(f"This {source} file cannot be read. {'; '.join(faults)}.") from None


def _complaint(fault: Any) -> str:
    if fault["type"] == "missing":
        return "is missing"
    # Pydantic's own words for this name our classes.
    return "should be an object" if fault["type"] == "model_type" else fault["msg"].removeprefix("Input ")
