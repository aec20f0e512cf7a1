import pytest

from rules.durations import DAY
from rules.explanation import Refused
from rules.injuries import custom_injury
from rules.registry import RULESETS
from tests.rules.subjects import Subject


def test_the_wording_follows_the_species_and_the_neutral_name_does_not():
    mortal, vampire = (Subject("crossover", species).preview("one_arm") for species in ("mortal", "vampire"))
    assert (mortal.name, vampire.name) == ("Broken arm (one arm useless)", "Lost arm (one arm useless)")
    assert (mortal.neutral_name, mortal.effects) == (vampire.neutral_name, vampire.effects)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_preview_knows_of_a_second_eye_and_of_merits(ruleset):
    mortal = Subject(ruleset, "mortal", flags=["ambidextrous"])
    mortal.do("injure", injury="one_eye")
    assert (mortal.preview("one_eye").key, mortal.preview("one_eye").barred) == ("both_eyes", "")
    assert "Ambidextrous" in mortal.preview("one_arm").barred


@pytest.mark.parametrize("ruleset", RULESETS)
def test_taking_an_injury_again_restarts_it_and_undoes_its_treatment(ruleset):
    mortal = Subject(ruleset, "mortal")
    mortal.do("injure", injury="disabled")
    mortal.do("treat", injury="disabled")
    mortal.wait(10 * DAY)
    mortal.do("injure", injury="one_leg")
    mortal.wait(30 * DAY)
    assert [(each.key, each.locked_until, each.treated) for each in mortal.condition.injuries] == [
        ("disabled", 24 * DAY, False)
    ]


def test_a_campaigns_own_injury_travels_with_the_state_and_bears_on_rolls():
    ribs = custom_injury("own-ribs", "Cracked ribs", "It hurts to breathe.", ["physical", "voice"], 2)
    in_v5, in_crossover = (Subject(ruleset, "mortal", strength=4) for ruleset in ("v5", "crossover"))
    for subject in (in_v5, in_crossover):
        subject.do("injure", injury="own-ribs", custom=ribs)
        subject.state = subject.game.load(subject.game.dump(subject.state))
    assert (in_v5.pool("strength"), in_v5.pool("wits"), in_crossover.roll([10], "strength").score) == (2, 2, 12)
    assert in_v5.condition.injuries[0].effects == ("-2 dice on physical or voice rolls", "It hurts to breathe.")


def test_v5_injuries_count_each_clause_once_add_up_and_leave_one_die():
    mortal = Subject("v5", "mortal", dexterity=5, athletics=2)
    pools = []
    for injury in ("one_leg", "one_arm", "both_eyes"):
        mortal.do("injure", injury=injury)
        pools.append(mortal.pool("dexterity", "athletics", tags=frozenset({"defence"})))
    assert pools == [5, 3, 1]


@pytest.mark.parametrize("ruleset", ["crossover", "v5"])
def test_the_muted_cannot_use_their_voice(ruleset):
    mortal = Subject(ruleset, "mortal")
    mortal.do("injure", injury="muted")
    with pytest.raises(Refused, match="needs a voice"):
        mortal.pool("charisma", "performance", tags=frozenset({"voice"}))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    ("event", "field"),
    [
        ({"do": "die"}, "do"),
        ({"do": "injure", "injury": "hangnail"}, "injury"),
        ({"do": "derange", "name": " "}, "name"),
        ({"do": "set_pool", "pool": "gnosis", "value": 1}, "pool"),
        ({"do": "override", "status": "dead"}, "status"),
    ],
)
def test_nonsense_is_refused_at_its_field(ruleset, event, field):
    with pytest.raises(Refused) as refusal:
        Subject(ruleset, "mortal").take(event)
    assert refusal.value.field == field
