import click
import django
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection


def set_up_django() -> None:
    """Loads the site for a command, and reports a mistake in its settings without a traceback."""
    try:
        django.setup()
        connection.ensure_connection()
    except (ImproperlyConfigured, OSError) as error:
        raise click.ClickException(str(error)) from None
    except OperationalError as error:
        raise click.ClickException(f"Cannot open the database: {error}") from None
