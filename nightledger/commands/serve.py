import os

import click
from django.conf import settings
from django.db import connection

from nightledger.environment import read_env_file
from nightledger.server.prepare import prepare
from nightledger.server.run import address, check_port, port_option, run
from nightledger.server.setup import set_up_django


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@port_option
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 64), help="More need PostgreSQL.")
def serve(host: str, port: int, workers: int) -> None:
    """Serve the site, with its live updates, mail and deadlines."""
    check_port(host, port)
    read_env_file()
    if not os.environ.get("SITE_URL"):
        os.environ["SITE_URL"] = address(host, port)
        if host in ("0.0.0.0", "::"):
            click.echo("Other machines will be refused until SITE_URL is the address that they use.", err=True)
    set_up_django()
    if workers > 1 and connection.vendor != "postgresql":
        raise click.UsageError("More than one worker needs PostgreSQL: set DATABASE_URL.")
    prepare()

    from accounts.signup import first_admin_link

    click.echo(f"Nightledger is at {settings.SITE_URL}/ and keeps its files in {settings.DATA_DIR}")
    if link := first_admin_link():
        click.echo(f"\nOpen this link to become the site's admin. It works once.\n\n    {link}\n")
    run(host, port, workers)
