"""The `nightledger` command. Each module in nightledger.commands defines a subcommand of its own name."""

import os
import pkgutil
from importlib import import_module

import click

from nightledger import commands


class LazyGroup(click.Group):
    """Imports only the subcommand that runs, so that those with no use for Django start without it."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return getattr(import_module(f"{commands.__name__}.{cmd_name}"), cmd_name)


@click.group(cls=LazyGroup)
@click.version_option(package_name="nightledger")
def main() -> None:
    """Run World of Darkness campaigns on a website of your own."""
    # Not a default: a variable left over from another project, or naming the demo, must not configure a real site.
    os.environ["DJANGO_SETTINGS_MODULE"] = "nightledger.settings"
