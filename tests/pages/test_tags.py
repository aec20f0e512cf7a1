import re
from dataclasses import asdict
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.template import Context, Template
from pytest_django.asserts import assertHTMLEqual, assertInHTML

from campaigns.models import Campaign, Member
from pages.templatetags.pages import campaign_tabs, dice, dots, duration, steps, track, when
from rules.condition import Mark, Track
from rules.explanation import Step
from rules.rolls import Die


def test_each_button_has_its_own_request_key_and_escaped_values():
    template = Template('{% button "/a/" label style="danger" offer=label %}{% button "/b/" "No" %}')
    drawn = template.render(Context({"label": '"<Yes>', "csrf_token": "token"}))
    assertInHTML('<button class="button danger">&quot;&lt;Yes&gt;</button>', drawn)
    assertInHTML('<input type="hidden" name="offer" value="&quot;&lt;Yes&gt;">', drawn)
    assertInHTML('<input type="hidden" name="csrfmiddlewaretoken" value="token">', drawn, count=2)
    assert len(set(re.findall(r'name="request_key" value="(\w{32})"', drawn))) == 2


def test_dots_say_their_rating():
    assertHTMLEqual(dots(2, 3), '<span class="dots" role="img" aria-label="2 of 3"><b></b><b></b><i></i></span>')


def test_an_absurd_number_is_not_drawn_in_full():
    assert dots(10**12).count("<b>") == 100
    assert dice([{"face": 7, "success": 10**12}]) == dice([Die(10, 7, success=True)])


def test_a_track_has_a_sign_for_each_wound_and_says_it_in_words():
    drawn = track(Track("health", "Health", 5, ((Mark("a", "Aggravated", "X"), 1), (Mark("s", "Superficial", "/"), 2))))
    assert re.findall(r'data-sign="(.)"', drawn) == ["X", "/", "/"]
    assert drawn.count("<i>") == 2
    assert 'aria-label="Health: 2 of 5 left, 1 aggravated, 2 superficial"' in drawn


def test_steps_link_to_their_rules():
    assertHTMLEqual(
        steps([Step("3 < 4", "cap"), ["3 bashing", ""]], "v5"),
        '<ol class="steps"><li><a href="/rules/v5/#cap">3 &lt; 4</a></li><li>3 bashing</li></ol>',
    )


def test_stored_dice_read_like_fresh_ones():
    rolled = [Die(10, 10, "hunger", True), Die(10, 2)]
    assert 'aria-label="Dice: 10 (hunger success), 2"' in dice(rolled)
    assert dice(map(asdict, rolled)) == dice(rolled)


def test_a_time_is_the_same_html_for_every_reader():
    moment = datetime(2027, 3, 14, 18, tzinfo=ZoneInfo("America/New_York"))
    expected = '<time datetime="2027-03-14T22:00:00Z">14 Mar 2027, 22:00 UTC</time>'
    assert (when(moment), when(moment.timestamp()), when(None)) == (expected, expected, "")
    assert when(moment, dated=True) == expected.replace('Z">', 'Z" data-dated>')


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(-5, "0 min"), (1, "1 min"), (3599, "1 h"), (12_000, "3 h 20 min"), (86_400, "1 day"), (183_600, "2 days 3 h")],
)
def test_durations(seconds, words):
    assert duration(seconds) == words


@pytest.mark.parametrize(
    ("ruleset", "role", "extra"), [("v5", "narrator", []), ("larp", "player", ["Field"]), ("v5", "head", ["Settings"])]
)
def test_the_tabs_suit_the_game_and_the_role(ruleset, role, extra):
    drawn = campaign_tabs(Member(campaign=Campaign(pk=7, ruleset=ruleset), role=role), "/c/7/lore/3/")
    assert re.findall(r">(Field|Settings)<", drawn) == extra
    assert re.findall(r'aria-current="page">(\w+)', drawn) == ["Lore"]
