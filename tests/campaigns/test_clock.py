from datetime import UTC, datetime

import pytest

from campaigns.actions import clock
from campaigns.queries.clock import calendar, moment, nightfall
from characters.queries.health import health_of
from rules.durations import HOUR, YEAR
from rules.explanation import Refused
from tests.combat.beating import wound
from tests.table import lay_table


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def story_time(table):
    clock.set_clock(table.st, clock_mode="story", zone="America/New_York", nightfall_hour=18)
    return table.st.campaign


def test_night_falls_once_on_each_side_of_new_yorks_change_of_clocks(db, visit, time_machine):
    time_machine.move_to(utc(2027, 3, 13, 12), tick=False)
    table = lay_table()
    answers = {"clock_mode": "real", "zone": "America/New_York", "nightfall_hour": 18}
    visit(table.st).post(table.url("settings/clock/set/"), answers)
    table.campaign.refresh_from_db()

    times = [(13, 22, 59), (13, 23, 0), (14, 21, 59), (14, 22, 0), (14, 23, 1)]
    assert [moment(table.campaign, utc(2027, 3, *when)).night for when in times] == [0, 1, 1, 2, 2]
    assert "Night falls in 11 h." in visit(table.st).get(table.url("settings/clock/")).text


def test_an_hour_after_half_past_one_that_night_is_half_past_three(table):
    story_time(table)
    clock.set_story_date(table.st, date=datetime.fromisoformat("2027-03-14T01:30"))
    clock.advance_clock(table.st, seconds=HOUR)
    assert calendar(table.st.campaign).isoformat() == "2027-03-14T03:30:00-04:00"


def test_a_paused_clock_passes_no_time_and_resumes_with_night_at_its_real_hour(db, time_machine):
    time_machine.move_to(utc(2027, 1, 1, 12), tick=False)
    st = lay_table().st
    time_machine.move_to(utc(2027, 1, 1, 13), tick=False)
    clock.pause_clock(st, paused=True)
    time_machine.move_to(utc(2027, 1, 5, 16), tick=False)
    clock.pause_clock(st, paused=False)

    assert (moment(st.campaign).story, moment(st.campaign).night) == (HOUR, 0)
    assert nightfall(st.campaign, 1).real == utc(2027, 1, 5, 18).timestamp()


def test_story_time_heals_only_when_it_is_advanced(table, visit, wait):
    campaign = story_time(table)
    wound(table, table.milo, {"do": "hit", "successes": 3, "type": "bashing"})
    wait(days=3)
    assert health_of(campaign, table.milo).condition.tracks[0].left == 4

    visit(table.st).post(table.url("settings/clock/advance/"), {"amount": 2, "unit": HOUR})
    assert table.health(table.milo).condition.tracks[0].left == 6


def test_each_advance_to_nightfall_passes_exactly_one_night(table):
    story_time(table)
    for night in (1, 2):
        clock.advance_to_nightfall(table.st)
        assert (moment(table.st.campaign).night, f"{calendar(table.st.campaign):%X}") == (night, "18:00:00")


def test_the_clock_refuses_what_it_cannot_do(table):
    with pytest.raises(Refused, match="Switch to story time"):
        clock.advance_to_nightfall(table.st)
    story_time(table)
    with pytest.raises(Refused, match="Only a storyteller"):
        clock.advance_to_nightfall(table.narrator)
    with pytest.raises(Refused, match="calendar ends"):
        clock.advance_clock(table.st, seconds=10_000 * YEAR)
    with pytest.raises(Refused, match="Enter a year"):
        clock.set_story_date(table.st, date=datetime.fromisoformat("0001-01-01"))
    clock.pause_clock(table.st, paused=True)
    with pytest.raises(Refused, match="Resume it first"):
        clock.advance_clock(table.st, seconds=HOUR)
    assert table.campaign.clock_spans.count() == 3
