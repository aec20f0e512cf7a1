from datetime import UTC, datetime
from pathlib import Path

import click

from nightledger.server import backups


@click.command()
@click.argument("target", default=".", type=click.Path(path_type=Path))
def backup(target: Path) -> None:
    """Save a whole SQLite site, even while it runs.

    TARGET is a new file, or a folder in which to make one named for the time.
    """
    if target.is_dir():
        target /= f"nightledger-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.zip"
    try:
        backups.write(backups.sqlite_site(), target)
    except OSError as error:
        raise click.FileError(str(target), error.strerror) from None
    click.echo(f"Saved {target}. It holds every secret on the site: keep it private.")
