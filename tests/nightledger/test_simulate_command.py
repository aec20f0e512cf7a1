import json
import subprocess
import sys

from click.testing import CliRunner

from nightledger.commands.simulate import simulate
from rules.simulate.shapes import LONGEST_LINE

GOOD = b'{"ruleset": "larp", "character": {}, "steps": [{"do": "hit", "type": "lethal"}]}'


def answers(*arguments, given=None):
    result = CliRunner().invoke(simulate, arguments, input=given)
    assert result.exit_code == 0
    return [json.loads(line) for line in result.output.splitlines()]


def test_a_bad_line_never_stops_the_later_ones():
    bad = [b"{", b"\xff\x00", b"[" * 100_000, b"9" * 10_000, b'{"ruleset": "\\ud800"}', b"x" * (LONGEST_LINE + 5)]
    *errors, last = answers(given=b"\n".join([*bad, GOOD]))
    assert [list(answer) for answer in errors] == [["error"]] * len(bad)
    assert last["states"][0]["lethal_left"] == 1


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    file = tmp_path / "scenarios.jsonl"
    file.write_bytes(b"\xef\xbb\xbf" + GOOD + b"\r\n\r\n" + GOOD + b"\r\n")
    assert [answer["states"][0]["lethal_left"] for answer in answers(str(file))] == [1, 1]


def test_it_starts_without_django():
    script = "import sys, nightledger.cli, nightledger.commands.simulate; print('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
