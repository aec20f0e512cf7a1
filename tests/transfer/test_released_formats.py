"""What a released version stored must open whole. The files in tests/fixtures/ are never made again."""

import gzip
import subprocess
from pathlib import Path

import pytest

from characters.queries.health import health_of
from nightledger.transfer.unpacking import unpack
from tests.factories import UserFactory
from tests.server import NIGHTLEDGER, site_environment
from tests.transfer.archives import contents, packed

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1"
GAMES = ("crossover", "v5", "larp")
EXPORT_ALL = """
from campaigns.models import Member
from nightledger.transfer.packing import pack
for head in Member.objects.filter(role="head"):
    with open(f"{head.campaign.ruleset}.zip", "wb") as file:
        pack(head, file)
"""


@pytest.fixture
def restored(db):
    user = UserFactory(username="Marguerite")
    heads = {}
    for game in GAMES:
        with (FORMAT_1 / f"{game}.zip").open("rb") as archive:
            heads[game] = unpack(user, archive, as_exporter=True)
    return heads


def test_archives_made_on_sqlite_come_back_from_either_database_with_no_difference(restored):
    for game, head in restored.items():
        assert packed(head) == contents(FORMAT_1 / f"{game}.zip")


def test_their_characters_are_as_they_were_left(restored):
    campaign = restored["crossover"].campaign
    silas = health_of(campaign, campaign.characters.get(name="Silas Crane"))
    assert [injury.key for injury in silas.condition.injuries] == ["disfigured"]
    assert campaign.deaths.get().epitaph == "He held the gate, and finished the prayer."
    assert len(restored["v5"].campaign.defeats.get(ending="").offers.get().options) == 3


def test_the_database_migrates_and_holds_all_that_its_archives_do(restored, tmp_path):
    (tmp_path / "nightledger.sqlite3").write_bytes(gzip.decompress((FORMAT_1 / "nightledger.sqlite3.gz").read_bytes()))
    site = site_environment(NIGHTLEDGER_DATA_DIR=tmp_path, DATABASE_URL="")
    for command in (["migrate"], ["shell", "--command", EXPORT_ALL]):
        subprocess.run([NIGHTLEDGER, "manage", *command], env=site, cwd=tmp_path, check=True, capture_output=True)
    for game, head in restored.items():
        assert contents(tmp_path / f"{game}.zip") == packed(head)
