import json
from dataclasses import asdict
from typing import BinaryIO

import click

from characters.importers.reading import LARGEST_FILE, read
from rules.explanation import Refused
from rules.registry import RULESETS


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--ruleset",
    type=click.Choice(list(RULESETS), case_sensitive=False),
    help="The rule set to read it for. By default, the one that fits the file best.",
)
def preview(file: BinaryIO, ruleset: str | None) -> None:
    """Print what importing FILE would bring in, as JSON.

    FILE is a character from Progeny, Foundry or Nightledger, or a roster in CSV or xlsx.
    """
    try:
        found = read(file.read(LARGEST_FILE + 1), ruleset or "")
    except Refused as refusal:
        raise click.ClickException(refusal.message) from None
    click.echo(json.dumps(asdict(found), indent=2, ensure_ascii=False).encode())
