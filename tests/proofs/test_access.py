"""Nobody sees or does what is not theirs: every address and API operation, tried by everyone.

Each answer is also searched for secrets, unescaped markup and inline code: see `Answer.faults`.
"""

from collections import defaultdict

import pytest
from django.apps import apps

from accounts import tokens
from nightledger.transfer.format import APPS
from tests.proofs.matrix.cases import fields_of
from tests.proofs.matrix.junk import THOROUGH
from tests.proofs.matrix.knocking import knock, undone
from tests.proofs.matrix.people import ANYONE, MEMBERS, NOBODY, OUTSIDER, REMOVED, RIVAL, SIGNED_IN, ST, STRANGER, leaks
from tests.proofs.matrix.routes import routes
from tests.proofs.matrix.walks import WALKS, cases_of

# Opening one's notices marks them as read.
A_GET_MAY_WRITE = {"accounts:notices": {"accounts_notice", "accounts_user"}}
# Each has a test of its own below.
APART = {"campaigns:join", "simulate", "api:/api/v1/"}


def is_borrowed(route):
    """Django's admin, and the pages of django-allauth."""
    return route.pattern.startswith(("/admin/", "/accounts/"))


def test_every_route_has_an_expectation(world):
    expected = set(APART)
    for walk in WALKS:
        with undone():
            expected |= {case.route.name for case in cases_of(world.copy(), walk) if case.opens | case.acts}
    assert {name for name, route in routes().items() if not is_borrowed(route)} - expected == set()


def test_the_campaign_holds_every_kind_of_record(world):
    models = [model for app in APPS for model in apps.get_app_config(app).get_models()]
    assert [model for model in models if not model.objects.exists()] == []


@pytest.mark.parametrize("walk", WALKS)
def test_only_the_right_people_are_let_in(world, walk):
    faults = [f"{case.route.name}: {fault}" for case in cases_of(world, walk) for fault in faults_of(world, case)]
    assert faults == [], "\n".join(faults)


def faults_of(world, case):
    pages = {}
    if case.route.method in ("", "GET"):
        pages = {who: knock(world, who, "GET", case.address) for who in _callers(case, case.opens)}
        yield from _judged("GET", case, pages, case.opens, lambda answer: answer.lets_in)
        written = {table for page in pages.values() for table in page.wrote}
        if written := written - A_GET_MAY_WRITE.get(case.route.name, set()):
            yield f"a GET wrote to {written}"
    data = case.request(pages.get(case.user))
    if case.method != "GET":
        answers = {
            # Whoever is shown no form sends that of someone who is.
            who: case.send(world, who, case.request(pages[who]) if who in case.opens & ~case.user else data)
            for who in _callers(case, case.acts)
        }
        yield from _judged(case.method, case, answers, case.acts, lambda answer: answer.wrote)
    if "campaign_id" in case.route.arguments and len(case.route.arguments) > 1:
        at_home = case.route.address(case.ids | {"campaign_id": world.rival.campaign_id})
        answer = case.send(world, RIVAL, data, at_home) if case.acts else knock(world, RIVAL, "GET", at_home)
        if answer.status != 404 and "does not exist, or you cannot see it" not in answer.text:  # of an id in a body
            yield f"another campaign's address with our ids gives {answer.status}"
        yield from answer.faults(RIVAL)


def _callers(case, expected):
    """With a method that is for nobody, the most and the least entitled stand for the rest."""
    return ANYONE if expected or THOROUGH or not case.user else RIVAL | ST


def _judged(method, case, answers, expected, succeeds):
    succeeded, by_status = NOBODY, defaultdict(list)
    for who, answer in answers.items():
        yield from (f"{method} by {who.name}: {fault}" for fault in answer.faults(who))
        succeeded |= who if succeeds(answer) else NOBODY
        by_status[answer.status].append(who.name)
        if "campaign_id" in case.route.arguments and who not in MEMBERS:
            unknown = (302, 401) if who == STRANGER else (404,)
            if answer.status not in (*unknown, 405) or answer.lets_in:
                yield f"{method} by {who.name} gives {answer.status}, and so shows that the campaign exists"
    if succeeded != expected:
        yield f"{method} is for {expected.name}, but worked for {succeeded.name}: {dict(by_status)}"


def test_an_invitation_is_the_only_way_in_and_shows_nothing_but_the_campaigns_name(world):
    form = fields_of(knock(world, OUTSIDER, "GET", "/join/xxinvite/").text)
    for who in ANYONE:
        shown, sent = knock(world, who, "GET", "/join/xxinvite/"), knock(world, who, "POST", "/join/xxinvite/", form)
        assert (who, shown.wrote, "campaigns_member" in sent.wrote) == (who, set(), who in OUTSIDER | RIVAL | REMOVED)
        assert leaks(who, shown.text) <= {"xxcampaign", "xxinvite"}
        assert knock(world, who, "POST", "/join/other/", form).status == 404


def test_simulating_takes_a_token_and_stores_nothing(world):
    scenario = {"ruleset": "v5", "character": {"species": "mortal"}, "steps": []}
    answers = {who: knock(world, who, "POST", "/api/v1/simulate", scenario) for who in ANYONE}
    assert [(who, each.wrote) for who, each in answers.items() if each.lets_in] == [(who, set()) for who in SIGNED_IN]


def test_a_read_only_token_writes_nothing_and_a_session_is_no_token(world):
    world.tokens[ST] = tokens.issue(world.users[ST], "Reader", can_write=False)
    del world.tokens[RIVAL]
    ids = defaultdict(lambda: 1, world.ids)
    for route in routes().values():
        if route.method not in ("", "GET") and route.name != "simulate":
            assert (route.name, knock(world, ST, route.method, route.address(ids)).status) == (route.name, 403)
    assert knock(world, RIVAL, "GET", "/api/v1/me", HTTP_COOKIE=f"sessionid={world.sessions[RIVAL]}").status == 401


def test_only_the_api_does_without_a_csrf_token():
    exempt = {route.pattern for route in routes().values() if getattr(route.view, "csrf_exempt", False)}
    assert exempt == {"/api/v1/"}


def test_a_head_storyteller_is_nobody_in_the_admin(world):
    ids = defaultdict(lambda: 1, app_label="campaigns")
    for route in routes().values():
        if route.pattern.startswith("/admin/"):
            answer = knock(world, ST, "POST", route.address(ids), {"post": "yes"})
            assert (route.name, answer.status in (302, 403), answer.wrote, answer.text.count("xx")) == (
                route.name,
                True,
                set(),
                0,
            )


def test_the_sign_in_pages_show_nobody_elses_details_and_change_nothing_unasked(world):
    for route in routes().values():
        if route.pattern.startswith("/accounts/"):
            for who in STRANGER | OUTSIDER:
                for method in ("GET", "POST"):
                    answer = knock(world, who, method, route.address(defaultdict(lambda: 1)))
                    assert (route.name, list(answer.faults(who)), answer.wrote) == (route.name, [], set())
