"""Nightledger's own character file."""

from dataclasses import asdict
from typing import Annotated, Any, Literal

from pydantic import Field

from characters.importers.documents import Count, Part, Signed, Text, validate
from characters.importers.fitting import MOST_LINES, Fitting
from characters.importers.preview import Arrival, Injury, Kind, Line
from rules.explanation import Refused

SOURCE = "Nightledger"
FORMAT = "nightledger-character"
VERSION = 1


class FileLine(Part):
    kind: Kind
    name: Text
    dots: Count = 0
    notes: Text = ""


class FileInjury(Part):
    key: Text
    name: Text
    treated: bool = False


Few = Field(max_length=MOST_LINES)


class File(Part):
    version: Literal[1]
    name: Text
    species: Text
    traits: dict[Text, Signed]
    hidden: bool = False
    flags: list[Text] = []
    concept: Text = ""
    description: Text = ""
    notes: Text = ""
    storyteller_notes: Text = ""
    features: list[FileLine] = []
    weapons: Annotated[list[Text], Few] = []
    wounds: dict[Text, bool | Count | Text] = {}
    injuries: Annotated[list[FileInjury], Few] = []
    derangements: Annotated[list[Text], Few] = []
    pools: dict[Text, Count] = {}
    experience_earned: Count = 0
    experience_unspent: Signed = 0


def recognises(document: dict[str, Any]) -> bool:
    return document.get("format") == FORMAT


def read(document: dict[str, Any], fitting: Fitting) -> Arrival:
    if isinstance(document.get("version"), int) and document["version"] > VERSION:
        raise Refused("version: this file is from a newer Nightledger. This site must be upgraded to read it.")
    fields = validate(File, document, SOURCE).model_dump(exclude={"version"})
    fields["features"] = [Line(**line) for line in fields["features"]]
    fields["injuries"] = [Injury(**injury) for injury in fields["injuries"]]
    return fitting.fit(Arrival(**fields))


def write(arrival: Arrival, ruleset: str) -> dict[str, Any]:
    fields = {key: value for key, value in asdict(arrival).items() if key in File.model_fields and value != ""}
    return {"format": FORMAT, "version": VERSION, "ruleset": ruleset, **fields}
