"""Small files in each tool's shape."""

import io
import json

from openpyxl import Workbook

ATTRIBUTES = {
    **{"strength": 3, "dexterity": 2, "stamina": 2},
    **{"charisma": 1, "manipulation": 4, "composure": 3},
    **{"intelligence": 2, "wits": 3, "resolve": 2},
}


def progeny(**fields):
    base = {
        "name": "Odile Marsh",
        "clan": "Toreador",
        "predatorType": {"name": "Osiris"},
        "attributes": ATTRIBUTES,
        "skills": {"animal ken": 2},
        "humanity": 6,
        "bloodPotency": 2,
        "maxHealth": 5,
        "willpower": 5,
    }
    return json.dumps(base | fields).encode()


def rated(**ratings):
    return {key: {"value": value} for key, value in ratings.items()}


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": {"description": "<p>Words from a rulebook</p>", **system}}


def foundry(kind="vampire", items=(), **system):
    base = {
        "attributes": rated(**ATTRIBUTES),
        "skills": rated(animalken=2),
        "health": {"max": 5},
        "willpower": {"max": 5},
    }
    return json.dumps({"name": "Ives Calloway", "type": kind, "items": items, "system": base | system}).encode()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
