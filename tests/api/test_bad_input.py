import pytest

from nightledger.api.routes import LARGEST_BODY
from scenes.actions.writing import LONGEST_POST
from tests.api.calling import at, schema

BAD_POSTS = [
    ({"kind": "aside"}, 422, "text"),
    ({"kind": "aside", "text": "  "}, 422, "text"),
    ({"kind": "aside", "text": "a\0b"}, 422, "text"),
    ({"kind": "aside", "text": "a" * (LONGEST_POST + 1)}, 422, "text"),
    ({"kind": "death", "text": "a"}, 422, "kind"),
    ({"kind": "aside", "text": "a", "secret": True}, 422, "secret"),
    ({"kind": "speech", "text": "a", "character_id": 10**30}, 422, "character_id"),
    ({"kind": "whisper", "text": "a", "recipient_ids": [1, -1]}, 422, "recipient_ids.1"),
    ({"kind": "whisper", "text": "a", "recipient_ids": [2**50]}, 409, "recipient_ids"),
    ({"kind": "aside", "text": "\ud800"}, 400, ""),
    ("[" * 100_000, 400, ""),
    ("{", 400, ""),
    ("[]", 422, ""),
    ("", 422, ""),
    (" " * (LARGEST_BODY + 1), 413, ""),
]


def test_a_bad_post_names_its_field_in_the_one_shape_and_writes_nothing(table, ann):
    replies = [ann.send("POST", at(table, "posts"), body) for body, _, _ in BAD_POSTS]
    assert [(reply.status_code, reply.json()["field"]) for reply in replies] == [each[1:] for each in BAD_POSTS]
    assert {tuple(reply.json()) for reply in replies} == {("message", "rule", "field", "offers")}
    assert table.scene.entries.count() == 0


def test_the_longest_post_fits_with_every_character_escaped(table, ann):
    text = "🦇" * LONGEST_POST
    assert ann.post(at(table, "posts"), kind="aside", text=text)["entries"][0]["text"] == text


@pytest.mark.parametrize(
    ("method", "path", "status", "words"),
    [
        ("GET", "/nowhere", 404, "no such address"),
        ("DELETE", "/me", 405, "takes GET"),
        ("GET", "scenes/" + "9" * 30, 422, "less than or equal"),
        ("GET", "scenes/first", 422, "valid integer"),
    ],
)
def test_a_bad_address_fails_in_the_same_shape(ann, method, path, status, words):
    response = ann.send(method, path)
    assert response.status_code == status
    assert words in response.json()["message"]


def test_everything_that_can_be_sent_has_a_bound():
    shapes = schema()["components"]["schemas"]
    bounds = {
        "string": {"maxLength", "enum", "format"},
        "array": {"maxItems"},
        "integer": {"maximum", "exclusiveMaximum"},
    }

    def unbounded(shape, place):
        if isinstance(shape, list):
            return [found for each in shape for found in unbounded(each, place)]
        if not isinstance(shape, dict):
            return []
        if "$ref" in shape:
            return unbounded(shapes[shape["$ref"].rpartition("/")[2]], place)
        needs = bounds.get(str(shape.get("type")))
        own = [place] if needs and not needs & shape.keys() else []
        return own + [found for key in shape if key != "responses" for found in unbounded(shape[key], f"{place}.{key}")]

    assert unbounded(schema()["paths"], "") == []
