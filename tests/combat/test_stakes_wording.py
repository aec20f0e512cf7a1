import pytest

from campaigns.models import Campaign
from combat.actions.field import start_live_game
from scenes.models import Stakes
from tests.combat.beating import set_stakes
from tests.combat.fighting import start
from tests.factories import SceneFactory


@pytest.mark.parametrize("policy", ["consent", "storyteller"])
def test_injury_stakes_are_explained_by_the_campaigns_death_policy_wherever_they_are_agreed(larp_table, visit, policy):
    table = larp_table
    Campaign.objects.update(death_policy=policy)
    st, bob, scene = visit(table.st), visit(table.bob), table.scene.get_absolute_url()
    elsewhere = SceneFactory(opened_by=table.st, standing_stakes=Stakes.INJURY)
    pages = [st.get(table.url("field/start/")), bob.get(f"{elsewhere.get_absolute_url()}enter/")]
    fight = start(table, agreed=False)
    pages += [bob.get(scene), st.get(f"{fight.address}stakes/")]
    set_stakes(table, Stakes.INJURY, agreed=False)
    start_live_game(table.st, title="Midsummer", stakes=Stakes.INJURY)
    pages += [visit(table.ann).get(scene), bob.get(table.url("field/"))]
    said = {("death from mortal wounds" in page.text, "die only if their player" in page.text) for page in pages}
    assert said == {(policy == "storyteller", policy == "consent")}
