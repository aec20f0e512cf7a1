import subprocess

import pytest
from django.contrib.auth import get_user

from accounts.models import User
from nightledger.demo import sample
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


@pytest.mark.urls("nightledger.demo.urls")
def test_the_demos_buttons_stay_on_a_page_that_the_new_person_can_see(client, table):
    def lands(name, page):
        return client.post(f"/demo/sign-in/{name}/", headers={"Referer": f"http://testserver{page}"}).url

    scene, settings = table.scene.get_absolute_url(), table.url("settings/")
    UserFactory(username="Stranger")
    assert lands("Ann", scene) == f"http://testserver{scene}"
    assert lands("Sam", settings) == f"http://testserver{settings}"
    assert [lands("Ann", settings), lands("Stranger", scene), lands("Ann", "/accounts/login/")] == ["/"] * 3


def test_the_demo_starts_with_one_unread_notice(db):
    sample.build()
    assert list(User.objects.exclude(unread=0).values_list("username", "unread")) == [("Priya", 1)]
