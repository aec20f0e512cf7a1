import os
import re
import subprocess
import sys

from django.conf import settings

from accounts import tokens
from combat.models import Defeat
from tests.server import Server
from tests.table import lay_table


def test_the_manuals_script_plays_a_fight_to_a_compromise_on_a_real_server(transactional_db):
    [script] = re.findall(r"```python\n(.*?)```", (settings.BASE_DIR / "docs/api.md").read_text("utf-8"), re.DOTALL)
    table = lay_table()
    secrets = [tokens.issue(member.user, "A bot", can_write=True) for member in (table.ann, table.bob, table.st)]
    with Server() as server:
        command = [sys.executable, "-c", script, server.url, str(table.campaign.pk), *secrets]
        played = subprocess.run(
            command, capture_output=True, text=True, env=os.environ | {"no_proxy": "*"}, timeout=120
        )
    assert (played.stderr, played.stdout.splitlines()[-1:]) == ("", ["Milo lives, at a price"])
    assert Defeat.objects.get().ending == "compromise"
    assert [injury.key for injury in table.health(table.milo).condition.injuries] == ["one_leg"]


def test_starting_the_site_does_not_load_the_api():
    check = "import sys, django; django.setup(); import nightledger.urls; print('ninja' in sys.modules)"
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    loaded = subprocess.check_output([sys.executable, "-c", check], cwd=settings.BASE_DIR, env=environment, text=True)
    assert loaded == "False\n"
