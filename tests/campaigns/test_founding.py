import pytest

from campaigns.models import Campaign, Role
from tests.factories import UserFactory

ANSWERS = {
    "name": "Ashford",
    "ruleset": "v5",
    "death_policy": "consent",
    "clock_mode": "story",
    "zone": "Europe/London",
    "nightfall_hour": "20",
    "request_key": "once",
}


def test_a_form_sent_twice_founds_one_campaign_with_its_founder_as_head(db, visit):
    user = UserFactory()
    first, second = (visit(user).post("/campaigns/new/", ANSWERS) for _ in range(2))

    campaign = Campaign.objects.get()
    assert first.url == second.url == campaign.get_absolute_url()
    assert (campaign.ruleset, campaign.death_policy) == ("v5", "consent")
    assert (campaign.span.zone, campaign.span.nightfall_hour, campaign.span.running) == ("Europe/London", 20, False)
    assert list(campaign.members.values_list("user", "role")) == [(user.pk, Role.HEAD)]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", ""),
        ("name", "a\0"),
        ("name", "x" * 101),
        ("ruleset", "d20"),
        ("zone", "../etc"),
        ("nightfall_hour", 24),
    ],
)
def test_a_bad_answer_is_refused_at_its_field_and_the_rest_is_kept(db, visit, field, value):
    response = visit(UserFactory()).post("/campaigns/new/", ANSWERS | {"description": "Rain, mostly", field: value})

    assert (response.status_code, list(response.context["form"].errors)) == (422, [field])
    assert "Rain, mostly" in response.text
    assert not Campaign.objects.exists()
