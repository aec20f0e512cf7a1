"""`nightledger simulate`: scenarios in, states out, one line each."""

import json
from collections.abc import Iterator
from typing import Any, TextIO

import click

from rules.simulate import run_line
from rules.simulate.shapes import LONGEST_LINE


@click.command()
@click.argument("file", type=click.File(encoding="utf-8-sig", errors="replace"), default="-")
def simulate(file: TextIO) -> None:
    """Run rule scenarios, with no database.

    FILE, or standard input, holds one scenario in JSON on each line. Each gets one line in answer: the state after
    every step, or an error that names the field at fault.
    """
    for answer in answers(file):
        # Flushed, so that a bot can keep the command open and ask one question at a time.
        print(json.dumps(answer), flush=True)


def answers(file: TextIO) -> Iterator[dict[str, Any]]:
    while line := file.readline(LONGEST_LINE + 1):
        if len(line.removesuffix("\n")) > LONGEST_LINE:
            while line and not line.endswith("\n"):
                line = file.readline(LONGEST_LINE)
            yield {"error": f"A line holds at most {LONGEST_LINE:,} characters"}
        elif not line.isspace():
            yield run_line(line)
