"""Bad input never gives a 500, never comes back as markup, and changes nothing when it is refused.

The addresses are the access matrix's, so none is left out; the fields are those that each page shows.
"""

import io
from urllib.parse import urlencode

import pytest

from tests.proofs.matrix import junk
from tests.proofs.matrix.cases import WORDS, fields_of
from tests.proofs.matrix.knocking import knock
from tests.proofs.matrix.people import ANN, OUTSIDER, ST
from tests.proofs.matrix.routes import body_shape, operation
from tests.proofs.matrix.walks import WALKS, cases_of

QUERIES = "after all at before brief cause character closed edit from kind name next npc only q said show target voice"


@pytest.mark.parametrize("walk", WALKS)
def test_one_bad_value_among_good_ones_is_taken_as_text_or_refused(world, walk):
    faults = []
    for case in cases_of(world, walk):
        if case.user:
            good = case.request(knock(world, case.user, "GET", case.address) if case.opens and case.acts else None)
            for attempt in (bad_fields, bad_ids, bad_queries):
                faults += [f"{case.route.name}, {fault}" for fault in attempt(world, case, good)]
    assert faults == [], "\n".join(faults)


def bad_fields(world, case, good):
    values = junk.JSON if case.route.method else junk.TEXT
    for name in body_shape(case.route).get("properties", ()) if case.route.method else good:
        for kind, value in junk.some(values, case.route.name + name):
            sent = good | {name: _as_a_file(value) if hasattr(good.get(name), "read") else value}
            answer = case.send(world, case.user, sent)
            yield from (f"{name} {kind}: {fault}" for fault in answer.faults(case.user))
            if (
                answer.status == 422
                and "<form" in answer.html
                and WORDS in sent.values()
                and "Words" not in answer.text
            ):
                yield f"{name} {kind}: what was typed is lost"


def bad_ids(world, case, good):
    # Every address reads the campaign's id in the same way.
    for name in case.route.arguments[0 if junk.THOROUGH else 1 :]:
        for kind, value in junk.some(junk.IDS, case.route.name + name):
            address = case.route.address(case.ids | {name: value})
            answer = (
                case.send(world, case.user, good, address) if case.acts else knock(world, case.user, "GET", address)
            )
            yield from (f"{name} {kind}: {fault}" for fault in answer.faults(case.user))
            if answer.wrote and address != case.address:
                yield f"{name} {kind}: wrote to {answer.wrote}"


def bad_queries(world, case, good):
    if case.route.method:
        names = [each["name"] for each in operation(case.route).get("parameters", ()) if each["in"] == "query"]
    else:
        names = [*QUERIES.split(), *good]
    if not (case.opens and names):
        return
    # All at once, and then singly, since one parameter can keep another from being read.
    for kind, value in junk.some(junk.TEXT, case.route.name):
        singly = [[name] for name in names] if junk.THOROUGH and not case.acts else []
        for chosen in (names, *singly):
            answer = knock(world, case.user, "GET", case.address, dict.fromkeys(chosen, value))
            yield from (f"?{chosen[-1]} {kind}: {fault}" for fault in answer.faults(case.user))


def _as_a_file(text):
    file = io.BytesIO(text.encode())
    file.name = f"{text[:40]}.png"
    return file


def test_an_id_that_no_database_can_hold_is_not_found(world):
    for path in (f"/c/{2**63}/", world.table.url(f"defeats/{2**63}/death/epitaph/")):
        assert knock(world, ST, "GET", path).status == 404


@pytest.mark.parametrize("value", junk.TEXT.values(), ids=junk.TEXT)
def test_what_every_request_carries_can_be_junk_too(world, value):
    form = world.table.url("members/limits/")
    header = value.encode().decode("latin1").replace("\n", "").replace("\r", "")
    cookies = f"sessionid={world.sessions[ANN]}; " + "; ".join(f"{name}={header}" for name in ("tz", "messages"))
    joining = fields_of(knock(world, OUTSIDER, "GET", "/join/xxinvite/").text)
    answers = [
        knock(world, ANN, "POST", form, {"back": value, "request_key": value}, HTTP_HX_REQUEST=""),
        knock(world, ANN, "POST", form, {"back": f"/{value}"}, HTTP_HX_REQUEST=""),
        knock(world, ANN, "GET", form, HTTP_REFERER=f"http://testserver/{header}", HTTP_COOKIE=cookies),
        knock(world, ANN, "POST", "/api/v1/campaigns/1/scenes", {"title": "A"}, HTTP_IDEMPOTENCY_KEY=header),
        knock(world, None, "GET", "/api/v1/me", HTTP_AUTHORIZATION=f"Bearer {header}"),
        knock(world, OUTSIDER, "POST", "/join/xxinvite/", dict.fromkeys(joining, value)),
    ]
    assert [fault for answer in answers for fault in answer.faults(ST)] == []


@pytest.mark.parametrize(("charset", "spelling"), [("utf-7", "a+2AA-"), ("unicode_escape", r"a\x00")])
def test_a_request_is_read_as_utf8_so_no_charset_can_spell_a_lone_surrogate_or_a_nul(world, charset, spelling):
    search = world.table.url(f"settings/audit/?{urlencode({'q': spelling})}")
    body = f'--B\r\nContent-Disposition: form-data; name="lines"\r\n\r\n{spelling}\r\n--B--\r\n'
    kind = f"multipart/form-data; boundary=B; charset={charset}"
    sent = {"wsgi.input": io.BytesIO(body.encode()), "CONTENT_LENGTH": str(len(body)), "CONTENT_TYPE": kind}
    answers = [
        knock(world, ST, "GET", search, CONTENT_TYPE=f"text/plain; charset={charset}"),
        knock(world, ST, "POST", world.table.url("members/limits/"), **sent),
    ]
    assert [(answer.status, answer.wrote) for answer in answers] == [(200, set()), (204, {"campaigns_member"})]


def test_bytes_that_are_not_utf8_are_only_odd_letters(world):
    answer = knock(world, ST, "GET", world.table.url("settings/audit/?q=%ED%A0%80%FF"))
    assert (answer.status, list(answer.faults(ST))) == (200, [])
