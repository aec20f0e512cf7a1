"""The site's own settings, on a throw-away data directory. DATABASE_URL runs the tests on PostgreSQL."""

import os

from nightledger.environment import use_throw_away_site

use_throw_away_site()

from nightledger.settings import *  # noqa: E402, F403
from nightledger.settings import DATABASES, STORAGES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}

_database = DATABASES["default"]
if "sqlite" in _database["ENGINE"]:
    # A file rather than memory, so that threads and the browser tests' server share it.
    _database["TEST"] = {"NAME": _database["NAME"]}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    _database["TEST"] = {"NAME": f"test_{_database['NAME']}_{os.getpid()}"}
