from pathlib import Path

import click

from nightledger.server import backups


@click.command()
@click.argument("source", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(source: Path) -> None:
    """Unpack a backup into an empty data directory."""
    site = backups.sqlite_site()
    backups.unpack(source, site)
    click.echo(f"Restored into {site}. Start it with `nightledger serve`.")
