"""The demo's settings. They always make a new, empty site, so its sign-in buttons never meet real accounts."""

import os

from nightledger.environment import use_throw_away_site

use_throw_away_site()
os.environ.pop("DATABASE_URL", None)
os.environ.setdefault("NIGHTLEDGER_LOG_LEVEL", "WARNING")

from nightledger.settings import *  # noqa: E402, F403

DEMO = True
ROOT_URLCONF = "nightledger.demo.urls"
# Cookies ignore ports, and a real site may be running on this machine too.
SESSION_COOKIE_NAME = "demo_session"
