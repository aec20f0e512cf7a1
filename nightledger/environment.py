"""Where a site keeps its files, and the environment that configures it. Usable before Django is set up."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import environ
import platformdirs

env = environ.Env()
env.read_env(os.environ.get("NIGHTLEDGER_ENV_FILE", ".env"))


def data_dir() -> Path:
    path = Path(env.str("NIGHTLEDGER_DATA_DIR", "") or platformdirs.user_data_dir("nightledger")).expanduser()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path.resolve()


def stored_secret_key(directory: Path) -> str:
    path = directory / "secret_key"
    if not path.exists():
        # Linked into place whole, so that two processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=directory) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
