import ast
import re
from pathlib import Path
from random import Random

import pytest

import rules
from campaigns.models import CustomInjury, Weapon
from rules.registry import RULESETS
from tests.factories import UserFactory
from tests.rules.lives import life

ROOT = Path(rules.__file__).parent.parent


def anchors_of(client, key):
    return re.findall(r' id="([\w-]+)"', client.get(f"/rules/{key}/").text)


def cited_in(*files):
    """The rules named in the source, as `rule="..."` or as the second argument of a `Step`."""
    cited = set()
    for file in files:
        for call in (node for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.Call)):
            named = [keyword.value for keyword in call.keywords if keyword.arg == "rule"]
            named += call.args[1:2] if getattr(call.func, "id", "") == "Step" else []
            cited |= {node.value for node in named if isinstance(node, ast.Constant) and node.value}
    return cited


@pytest.mark.parametrize("key", RULESETS)
def test_every_rule_that_a_game_cites_is_in_its_rulebook(client, key):
    shared = [file for file in (ROOT / "rules").glob("*.py") if file.stem != "objects" or RULESETS[key].has_objects]
    cited = cited_in(*shared, *(ROOT / "rules" / key).glob("*.py"))
    refusals = []
    for seed in range(20):
        cited |= {
            step.rule for entry in life(RULESETS[key], Random(seed), 25, refusals) for step in entry.outcome.steps
        }
    cited |= {refusal.rule for refusal in refusals if refusal.rule}
    assert "treatment" in cited
    assert cited - set(anchors_of(client, key)) == set()


def test_every_rule_that_the_site_cites_is_in_a_rulebook(client):
    files = (file for app in ("combat", "scenes", "characters", "campaigns") for file in (ROOT / app).rglob("*.py"))
    cited = cited_in(*files)
    assert "death" in cited
    assert cited - {anchor for key in RULESETS for anchor in anchors_of(client, key)} == set()


@pytest.mark.parametrize("key", RULESETS)
def test_a_rulebooks_own_links_each_land_on_one_place(client, key):
    anchors = anchors_of(client, key)
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r'href="#([\w-]+)"', client.get(f"/rules/{key}/").text)) - set(anchors) == set()


def test_a_rulebook_shows_the_engines_tables_and_marks_rulings(client):
    page = client.get("/rules/v5/").text
    assert '<th scope="row">4</th><td data-label="Term">10 years</td>' in page
    assert '<th scope="row">Shotgun</th><td data-label="Harm">Bullet · Damage bonus +4</td>' in page
    assert "-2 dice on movement or defence rolls" in page
    assert 'only wounded <span class="badge gilt">Ruling</span>' in page


def test_the_shelf_lists_each_game_and_no_other_is_found(client):
    assert re.findall(r'class="card" href="/rules/(\w+)/"', client.get("/rules/").text) == list(RULESETS)
    assert client.get("/rules/chess/").status_code == 404


def test_a_campaigns_copy_shows_its_own_rules_to_members_only(table, visit, client):
    campaign = table.campaign
    campaign.house_rules = ["bane_cost_per_point"]
    campaign.save()
    campaign.weapons.filter(name="Taser").delete()
    Weapon.objects.create(campaign=campaign, name="<b>Klaive</b>", profile={"type": "aggravated", "source": "silver"})
    CustomInjury.objects.create(campaign=campaign, key="ribs", name="Cracked ribs", tags=["physical"], penalty=-1)

    page = visit(table.ann).get(table.url("rules/")).text
    assert '&lt;b&gt;Klaive&lt;/b&gt;</th><td data-label="Harm">Aggravated · Silver</td>' in page
    assert ("Cracked ribs" in page, "-1 on physical rolls" in page, "Taser" in page) == (True, True, False)
    assert re.findall(r"([\w ]+)</a>: on", page) == ["Banes cost by the point"]
    assert "Klaive" not in client.get("/rules/crossover/").text
    assert visit(UserFactory()).get(table.url("rules/")).status_code == 404
