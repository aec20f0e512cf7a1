"""`python -m benchmarks`."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import click

from benchmarks import postgresql, simulating, suites
from benchmarks.figures import Figure, say
from benchmarks.servers import Site, serving_floor

DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


@click.command()
@click.option("--quick", is_flag=True, help="Only the table of pages and actions, with less data, on SQLite.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON list.")
@click.option("--database", type=click.Choice(list(DATABASES)), help="Only this one.")
@click.option("--postgresql-url", default="", help="Make throw-away databases on this server, and start none.")
@click.option("--part", "parts", multiple=True, type=click.Choice(suites.PARTS), help="Only these, of a full run.")
@click.option("--every", is_flag=True, help="Also list each page that shares a row, slowest first.")
def main(quick: bool, as_json: bool, database: str | None, postgresql_url: str, parts: tuple[str], every: bool) -> None:
    """Time the site against its targets. A floor is the time of a bare signed-in Django page."""
    chosen = [database] if database else ["sqlite"] if quick else list(DATABASES)
    figures = []

    def show(figure: Figure, prefix: str = "") -> None:
        figures.append(replace(figure, name=prefix + figure.name))
        click.echo(str(figure), err=as_json)

    for name in chosen:
        say(f"\n{DATABASES[name]}")
        for figure in _measure(name, postgresql_url, quick, parts or suites.PARTS, every):
            show(figure, f"{DATABASES[name]}: " * (len(chosen) > 1))
    if not quick and not parts:
        say("\nNo database")
        show(simulating.measure())
    if as_json:
        click.echo(json.dumps([each.as_json() for each in figures], indent=1))


def _measure(database: str, url: str, quick: bool, parts: tuple[str, ...], every: bool) -> Iterator[Figure]:
    with ExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nightledger-bench-")))
        server_url = (url or stack.enter_context(postgresql.own_cluster())) if database == "postgresql" else ""

        def new_site() -> Site:
            database_url = server_url and stack.enter_context(postgresql.new_database(server_url))
            return Site(Path(tempfile.mkdtemp(dir=directory)), database_url)

        floor = stack.enter_context(serving_floor(directory))
        yield from suites.quick(floor, new_site(), every) if quick else suites.full(floor, new_site, parts, every)
