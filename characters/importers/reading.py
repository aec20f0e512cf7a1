"""From a file's bytes to a preview. A file is known by what it holds, whatever its name."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bs4.dammit import UnicodeDammit

from characters.importers import documents, foundry, native, progeny, roster, spreadsheets, v5
from characters.importers.fitting import Fitting
from characters.importers.preview import Preview
from rules.explanation import Refused
from rules.registry import RULESETS
from rules.schema import Trait

LARGEST_FILE = 5 * 2**20
MOST_WARNINGS = 100
# Tried in order where there is no byte-order mark. A guess by letter frequencies misreads short lists of names.
ENCODINGS = ["utf-8", "windows-1252"]

ZIP_SIGNATURE = b"PK\x03\x04"
# JSON under a comment or a code fence is still meant as JSON, and gets JSON's error.
JSON_START = re.compile(r'\s*(?:(?://|/\*|```).*\n)?(?:\{|\[\s*[][{"\d])')
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"


def read(data: bytes, ruleset: str = "", traits: Mapping[str, Trait] | None = None) -> Preview:
    """Raises `Refused`, naming the row or field. With no `ruleset`, the file decides; `traits` are a campaign's."""
    if len(data) > LARGEST_FILE:
        raise Refused(f"The file is larger than {LARGEST_FILE // 2**20} MB.")
    if data.startswith(OLD_EXCEL_SIGNATURE):
        raise Refused("This is an old .xls workbook, or one with a password. Save it as plain .xlsx or CSV.")
    if data.startswith(ZIP_SIGNATURE):
        return _finished(_roster("an Excel roster", spreadsheets.worksheets(data), ruleset, traits))

    decoded = UnicodeDammit(data, user_encodings=ENCODINGS)
    text = decoded.unicode_markup or ""
    if not text.strip():
        raise Refused("The file is empty.")
    if decoded.contains_replacement_characters or "\0" in text[:4]:
        raise Refused("The file is not JSON, CSV or xlsx. If it is a CSV, save it again as “CSV UTF-8”.")
    if JSON_START.match(text):
        preview = _character(documents.parse(text), ruleset, traits)
    else:
        preview = _roster("a CSV roster", spreadsheets.csv_readings(text), ruleset, traits)
    if not str(decoded.original_encoding).startswith("utf"):
        preview.warnings.insert(0, "The file is not in UTF-8. If any letter looks wrong, save it again as UTF-8.")
    return _finished(preview)


def _fitting(ruleset: str, traits: Mapping[str, Trait] | None) -> Fitting:
    return Fitting(RULESETS[ruleset], traits or RULESETS[ruleset].traits)


def _character(document: Any, ruleset: str, traits: Mapping[str, Trait] | None) -> Preview:
    readers = (native, progeny, foundry) if isinstance(document, dict) else ()
    reader = next((each for each in readers if each.recognises(document)), None)
    if reader is None:
        raise Refused(
            "This JSON is not a character from Progeny (which has “attributes” and “predatorType”), "
            "Foundry (“system”, “type” and “items”) or Nightledger (“format”)."
        )
    own = document.get("ruleset") if reader is native else v5.RULESET
    if not isinstance(own, str) or own not in RULESETS:
        raise Refused(f"ruleset: should be one of {', '.join(RULESETS)}.")
    if ruleset not in ("", own):
        raise Refused(f"This {reader.SOURCE} character is for {RULESETS[own].name}, not {RULESETS[ruleset].name}.")
    fitting = _fitting(own, traits)
    return Preview(reader.SOURCE, own, [reader.read(document, fitting)], fitting.warnings)


def _roster(source: str, tables: list[spreadsheets.Table], ruleset: str, traits: Mapping[str, Trait] | None) -> Preview:
    if ruleset:
        fitting = _fitting(ruleset, traits)
        return Preview(source, ruleset, roster.read(tables, fitting), fitting.warnings)
    previews, refusals = [], []
    for key in RULESETS:
        try:
            previews.append(_roster(source, tables, key, None))
        except Refused as refusal:
            refusals.append(refusal)
    if not previews:
        raise min(refusals, key=lambda refusal: refusal.message.count("\n"))
    best = min(previews, key=lambda preview: len(preview.warnings))
    best.warnings.insert(0, f"No rule set was named, so the roster is read as {RULESETS[best.ruleset].name}.")
    return best


def _finished(preview: Preview) -> Preview:
    names = Counter(arrival.name for arrival in preview.characters)
    warnings = preview.warnings + [f"{count} rows are named {name}." for name, count in names.items() if count > 1]
    if len(warnings) > MOST_WARNINGS:
        warnings[MOST_WARNINGS:] = [f"There are {len(warnings) - MOST_WARNINGS:,} more warnings."]
    return replace(preview, warnings=warnings)
