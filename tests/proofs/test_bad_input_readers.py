"""Fuzzing the readers that we wrote: each gives an answer or a refusal, whatever it is handed."""

import io
import json
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from characters.importers import native
from characters.importers.reading import read
from nightledger.reference.calculator.forms import CALCULATORS
from nightledger.transfer.packing import pack
from nightledger.transfer.unpacking import unpack
from pages import rates
from rules.explanation import Refused
from rules.simulate.scenarios import run_line
from tests.characters.importers.files import foundry, item, progeny, workbook
from tests.proofs.matrix import junk
from tests.proofs.matrix.knocking import knock, undone
from tests.proofs.matrix.people import ANN, MARKUP, ST
from tests.proofs.matrix.routes import routes
from tests.scenes.talk import say
from tests.transfer.archives import contents, packed, zipped

SCENARIOS = (Path(__file__).parents[1] / "rules" / "cases" / "rules.jsonl").read_text().splitlines()
ANY_TEXT = st.sampled_from(list(junk.TEXT.values())) | st.text(max_size=8)
ANY_JSON = st.sampled_from(list(junk.JSON.values())) | st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=3,
)
AFTER_A_RESTORE = """overview:desk overview:campaign campaigns:members campaigns:weapons campaigns:clock
reference:campaign_rules characters:roster characters:sheet scenes:scene combat:defeat combat:memorial"""


def fuzz(examples):
    return settings(max_examples=examples * junk.DEPTH)


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def spoil(data, document):
    """Changes or removes one value, however deep."""
    found = list(places(document))
    holder, key = found[data.draw(st.integers(0, len(found) - 1))]
    if data.draw(st.integers(0, 5)):
        holder[key] = data.draw(ANY_JSON)
    else:
        del holder[key]
    return document


def scratch(data, content):
    """Overwrites a few bytes."""
    start = data.draw(st.integers(0, len(content) - 1))
    return content[:start] + (noise := data.draw(st.binary(min_size=1, max_size=4))) + content[start + len(noise) :]


def test_a_command(world):
    table = world.lay("v5")
    words = [
        "str",
        "brawl",
        "+",
        "-",
        "−",
        " ",
        " vs ",
        " with ",
        "blood",
        ",",
        ":",
        "3",
        "9999",
        "٣",
        "²",
        "d",
        "\n/r ",
    ]

    @fuzz(80)
    @given(st.lists(st.sampled_from(words) | st.text(max_size=2), max_size=8))
    def check(pieces):
        rates.counts.reset()
        with undone(), suppress(Refused):
            assert say(table, table.ann, "/roll " + "".join(pieces), table.vera).kind == "roll"

    check()


@fuzz(100)
@given(st.data())
def test_a_character_file(data):
    own = json.dumps(native.write(read(progeny()).characters[0], "v5") | {"wounds": {"superficial": 1}})
    files = [progeny(ephemeral={"hunger": 1}), foundry(items=[item("A", "power")]), own]
    document = spoil(data, json.loads(data.draw(st.sampled_from(files))))
    with suppress(Refused):
        assert read(json.dumps(document).encode()).characters[0].max_health >= 1


@fuzz(80)
@given(st.lists(st.sampled_from([*',;"\n\r\0 3-●🦇', "mortal", "Ida", "\nIda,mortal,"]) | ANY_TEXT, max_size=8))
def test_a_roster(pieces):
    with suppress(Refused):
        found = read(("name,species,wits\n" + "".join(pieces)).encode(), "v5").characters
        assert all(each.name and "\0" not in each.name and 1 <= each.traits["wits"] <= 5 for each in found)


def test_a_workbook():
    whole = workbook(Roster=[["name", "species", "wits"], ["Ida", "mortal", 3]])
    parts = contents(io.BytesIO(whole))

    @fuzz(30)
    @given(st.data(), st.sampled_from([None, *parts]))
    def check(data, part):
        spoilt = zipped(parts | {part: scratch(data, parts[part])}).getvalue() if part else scratch(data, whole)
        with suppress(Refused):
            assert all(each.name for each in read(spoilt, "v5").characters)

    check()


@fuzz(150)
@given(st.data())
def test_a_scenario(data):
    scenario = spoil(data, json.loads(SCENARIOS[data.draw(st.integers(0, len(SCENARIOS) - 1))]))
    answer = json.loads(json.dumps(run_line(json.dumps(scenario)), allow_nan=False))
    assert answer.get("error") or len(answer["states"]) == len(scenario["steps"])


def test_the_calculators_address(world):
    @fuzz(30)
    @given(st.data(), st.sampled_from(list(CALCULATORS)))
    def check(data, target):
        query = {"target": target}
        for spec in data.draw(st.lists(st.sampled_from(CALCULATORS[target].inputs()), max_size=6)):
            edges = [*dict(spec.choices)] or [spec.lowest, spec.highest]
            query[spec.key] = data.draw(st.sampled_from(edges) | st.sampled_from(edges) | ANY_TEXT)
        answer = knock(world, None, "GET", "/calculator/", query)
        assert (answer.status in (200, 400), list(answer.faults(ANN))) == (True, [])

    check()


def test_a_search(world):
    words = [*"\"'*^:()&|!-\\%_ <", "NEAR", " OR ", " NOT ", "<->", "xxpost", "x-x", "e\u0301", "İ", "ß", "🦇", "名"]

    @fuzz(30)
    @given(st.lists(st.sampled_from(words) | st.text(max_size=2), max_size=6))
    def check(pieces):
        answer = knock(world, ANN, "GET", world.table.url("search/"), {"q": "".join(pieces)})
        assert (answer.status in (200, 400), list(answer.faults(ANN))) == (True, [])

    check()


def test_an_archives_bytes(world):
    pack(world.lay("larp", "mage").st, file := io.BytesIO())

    @fuzz(10)
    @given(st.data())
    def check(data):
        with undone(), suppress(Refused):
            head = unpack(world.users[ST], io.BytesIO(scratch(data, file.getvalue())), as_exporter=True)
            assert head.campaign.characters.count() == 4

    check()


def test_an_archives_rows(world):
    files = {name: content for name, content in packed(world.table.st).items() if content}

    @fuzz(5)
    @given(st.data(), st.sampled_from([name for name in files if name.endswith("l")]))
    def check(data, name):
        rows = spoil(data, [json.loads(line) for line in files[name].splitlines()])
        assert faults_after_restoring(world, files | {name: "\n".join(map(json.dumps, rows))}) == []

    check()
    renamed = {name: content.replace(b"Vera", json.dumps(MARKUP)[1:-1].encode()) for name, content in files.items()}
    assert faults_after_restoring(world, renamed, refusals=()) == []


def faults_after_restoring(world, files, refusals=Refused):
    """An archive that is let in must give a campaign whose pages open."""
    with undone(), suppress(refusals):
        campaign = unpack(world.users[ST], zipped(files), as_exporter=True).campaign
        pages = [routes()[name] for name in AFTER_A_RESTORE.split()]
        tables = {"character_id": campaign.characters, "scene_id": campaign.scenes, "defeat_id": campaign.defeats}
        first = {key: rows.order_by("id").values_list("pk", flat=True)[:2] for key, rows in tables.items()}
        addresses = {
            page.address({"campaign_id": campaign.pk, key: pk})
            for page in pages
            for key in set(page.arguments) & first.keys() or ["scene_id"]
            for pk in first[key]
        }
        return [f"{each}: {fault}" for each in addresses for fault in knock(world, ST, "GET", each).faults(ST)]
    return []
