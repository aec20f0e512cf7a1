import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from characters.importers import native
from characters.importers.reading import LARGEST_FILE, read
from characters.importers.spreadsheets import LARGEST_UNPACKED, guarded, unguarded
from nightledger.commands.preview import preview
from rules.explanation import Refused
from tests.characters.importers.files import progeny, workbook


def zipped(content):
    saved = io.BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", content)
    return saved.getvalue()


def own(**fields):
    return json.dumps(native.write(read(progeny()).characters[0], "v5") | fields).encode()


UNREADABLE = {
    "The file is empty": lambda: b"",
    "is empty": lambda: b" \n",
    "not a character from Progeny": lambda: b"{}",
    "This JSON is not a character": lambda: b'[{"name": "Ida"}]',
    "not valid JSON: .* line 2": lambda: b'{"name":\n',
    "not valid JSON": lambda: b"// mine\n" + progeny(),
    "nested more than 40 levels": lambda: progeny(extra=json.loads("[" * 50 + "]" * 50)),
    "nested more than": lambda: b"[" * 100_000,
    "larger than 5 MB": lambda: b" " * (LARGEST_FILE + 1),
    "unpacks to more than 20 MB": lambda: zipped(b"0" * (LARGEST_UNPACKED + 1)),
    "not an xlsx workbook": lambda: zipped(b"<a/>"),
    "is damaged": lambda: workbook(Roster=[["name"]])[:300],
    "old .xls": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "not JSON, CSV or xlsx": lambda: bytes(range(256)) * 9,
    "No header row": lambda: b"Dear storyteller,\nhello",
    "newer Nightledger": lambda: own(version=2),
    "ruleset: should be one of": lambda: own(ruleset=["v5"]),
    "species: “elf”": lambda: own(species="elf"),
    "wounds.faces_death": lambda: own(wounds={"faces_death": True}),
    "wounds.do": lambda: own(wounds={"do": "destroy"}),
    "status: Choose one of": lambda: own(wounds={"status": "dead"}),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_is_refused_with_its_cause(cause):
    with pytest.raises(Refused, match=cause):
        read(UNREADABLE[cause]())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["旦具尘脚" * 3, "Ñu", "علي", "🦇" * 20])
def test_a_name_in_any_script_arrives_as_written(name, encoding):
    character = json.dumps(json.loads(own(name=name)), indent=2, ensure_ascii=False)
    for text in (character, f"name,species\n{name},mortal"):
        found = read(text.encode(encoding), "v5")
        assert (found.characters[0].name, found.warnings) == (name, [])


@given(st.text("'=+-@ \ta"))
def test_a_guarded_cell_is_no_formula_and_reads_back(text):
    assert not guarded(text).lstrip().startswith(tuple("=+-@"))
    assert unguarded(guarded(text)) == text


def test_the_command_prints_the_preview():
    result = CliRunner().invoke(preview, ["-", "--ruleset", "v5"], "name,species,stamina\nZoë,ghoul,4".encode())
    shown = json.loads(result.stdout)
    zoe = shown["characters"][0]
    assert (zoe["name"], zoe["species"], zoe["traits"]["stamina"], zoe["max_health"]) == ("Zoë", "ghoul", 4, 7)
    assert (result.exit_code, shown["warnings"]) == (0, [])


def test_the_command_fails_with_the_cause():
    result = CliRunner().invoke(preview, ["-"], b"{}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "not a character from Progeny" in result.stderr
