"""Where a site keeps its files, and the environment that configures it. Usable before Django is set up."""

import atexit
import os
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import environ
import platformdirs

env = environ.Env()

DATABASE_FILE = "nightledger.sqlite3"
MEDIA_FOLDER = "media"
SECRET_KEY_FILE = "secret_key"

# What ties a process to one real site: its address, its key, and the services that it talks to.
SITE_VARIABLES = ("SITE_URL", "ALLOWED_HOSTS", "SECRET_KEY", "EMAIL_URL", "DISCORD_CLIENT_ID", "NIGHTLEDGER_DEBUG")


def read_env_file() -> None:
    env.read_env(os.environ.get("NIGHTLEDGER_ENV_FILE", ".env"))


def use_throw_away_site() -> None:
    """Points this process at an empty data directory that goes when it exits, whatever site is configured here."""
    directory = tempfile.mkdtemp(prefix="nightledger-")
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    os.environ.update(NIGHTLEDGER_DATA_DIR=directory, NIGHTLEDGER_ENV_FILE=os.devnull)
    for name in SITE_VARIABLES:
        os.environ.pop(name, None)


def data_dir() -> Path:
    path = Path(env.str("NIGHTLEDGER_DATA_DIR", "") or platformdirs.user_data_dir("nightledger")).expanduser()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path.resolve()


def stored_secret_key(directory: Path) -> str:
    path = directory / SECRET_KEY_FILE
    if not path.exists():
        # Linked into place whole, so that two processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=directory) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
