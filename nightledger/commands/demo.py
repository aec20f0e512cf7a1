import os

import click
from django.conf import settings

from nightledger.server.prepare import prepare
from nightledger.server.run import address, check_port, port_option, run
from nightledger.server.setup import set_up_django

HOST = "127.0.0.1"  # Anyone who reaches the demo can sign in, so there is no option to change this.


@click.command()
@port_option
def demo(port: int) -> None:
    """Serve a throw-away site with sample campaigns, on this machine only."""
    check_port(HOST, port)
    os.environ["DJANGO_SETTINGS_MODULE"] = "nightledger.demo.settings"
    settings.SITE_URL = address(HOST, port)
    set_up_django()
    prepare()

    from nightledger.demo.sample import build

    build()
    click.echo(f"The demo is at {settings.SITE_URL}/ and forgets everything when you stop it with Ctrl+C.")
    run(HOST, port)
