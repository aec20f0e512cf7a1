"""The site's own settings, on a throw-away data directory. DATABASE_URL runs the tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["NIGHTLEDGER_DATA_DIR"] = tempfile.mkdtemp(prefix="nightledger-tests-")
atexit.register(shutil.rmtree, os.environ["NIGHTLEDGER_DATA_DIR"], ignore_errors=True)
# The tests describe the defaults, whatever this machine's own site is configured to do.
os.environ["NIGHTLEDGER_ENV_FILE"] = os.devnull
for name in ("SITE_URL", "SECRET_KEY", "EMAIL_URL", "DISCORD_CLIENT_ID", "NIGHTLEDGER_DEBUG"):
    os.environ.pop(name, None)

from nightledger.settings import *  # noqa: E402, F403
from nightledger.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}

_database = DATABASES["default"]
if "sqlite" in _database["ENGINE"]:
    # A file rather than memory, so that threads and the browser tests' server share it.
    _database["TEST"] = {"NAME": DATA_DIR / "nightledger.sqlite3"}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    _database["TEST"] = {"NAME": f"test_{_database['NAME']}_{os.getpid()}"}
