import re
import zipfile

import pytest
from click.testing import CliRunner

from nightledger.commands.backup import backup
from nightledger.commands.restore import restore
from tests.browser.entrance import PASSWORD
from tests.server import Server


def run(command, file, site, database_url=""):
    return CliRunner().invoke(
        command, [str(file)], env={"NIGHTLEDGER_DATA_DIR": str(site), "DATABASE_URL": database_url}
    )


def test_a_new_site_gets_its_admin_and_is_backed_up_while_running_and_restored_elsewhere(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "backup.zip"
    with Server(NIGHTLEDGER_DATA_DIR=old, DATABASE_URL="") as server:
        admin = server.client()
        admin.get(re.search(r"http\S+/welcome/\S+", server.log)[0])
        admin.post("/accounts/signup/", data={"username": "Keeper", "password1": PASSWORD, "password2": PASSWORD})
        (old / "media/portraits").mkdir(parents=True)
        (old / "media/portraits/vera.webp").write_text("Vera")
        assert run(backup, file, old).exit_code == 0
    assert (file.stat().st_mode & 0o077, (old / "secret_key").stat().st_mode & 0o077) == (0, 0)
    assert "already exists" in run(backup, file, old).output
    assert "already holds a site" in run(restore, file, old).output

    assert run(restore, file, new).exit_code == 0
    assert (new / "media/portraits/vera.webp").read_text() == "Vera"
    with Server(NIGHTLEDGER_DATA_DIR=new, DATABASE_URL="") as server:
        assert "Keeper" in admin.get(f"{server.url}/admin/accounts/user/").text  # Even the session survives.
        assert "/welcome/" not in server.log


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (None, "is damaged, or is not a backup"),
        ({"campaign.json": "{}"}, "holds no database"),
        ({"nightledger.sqlite3": "Not a database", "secret_key": "k"}, "is damaged, or is not a backup"),
    ],
)
def test_what_is_not_a_backup_is_named_and_restores_nothing(tmp_path, members, message):
    file = tmp_path / "file.zip"
    file.write_text("Hello")
    if members:
        with zipfile.ZipFile(file, "w") as archive:
            for name, text in members.items():
                archive.writestr(name, text)
    assert message in run(restore, file, tmp_path / "site").output
    assert list((tmp_path / "site").iterdir()) == []


def test_a_backup_of_nothing_is_refused(tmp_path):
    assert "There is no site" in run(backup, tmp_path, tmp_path / "empty").output
    assert "pg_dump" in run(backup, tmp_path, tmp_path / "empty", "postgres:///ledger").output
