import subprocess

import pytest
from django.contrib.auth import get_user

from tests.factories import UserFactory
from tests.server import NIGHTLEDGER, site_environment

DESCRIBE = "print(settings.DEMO, settings.DATABASES['default']['NAME'], settings.EMAIL_ENABLED, sep='|')"


@pytest.mark.urls("nightledger.demo.urls")
def test_the_demos_buttons_sign_in_by_post_only(client, db, settings):
    settings.DEMO = True
    jonah = UserFactory(username="Jonah")
    assert 'formaction="/demo/sign-in/Jonah/"' in client.get("/accounts/login/").text
    assert client.get("/demo/sign-in/Jonah/").status_code == 405
    client.post("/demo/sign-in/Jonah/")
    assert get_user(client) == jonah


def test_the_demos_settings_never_reach_a_real_site(tmp_path):
    real_site = {
        "NIGHTLEDGER_DATA_DIR": tmp_path,
        "DATABASE_URL": "postgres:///real",
        "EMAIL_URL": "consolemail://",
        "DJANGO_SETTINGS_MODULE": "nightledger.demo.settings",
    }

    def describe(*options):
        script = f"from django.conf import settings; {DESCRIBE}"
        command = [NIGHTLEDGER, "manage", "shell", "--no-imports", "--command", script, *options]
        return subprocess.check_output(command, env=site_environment(**real_site), text=True).strip().split("|")

    assert describe() == ["False", "real", "True"]
    demo, database, mail = describe("--settings", "nightledger.demo.settings")
    assert (demo, database.endswith(".sqlite3"), str(tmp_path) in database, mail) == ("True", True, False, "False")
