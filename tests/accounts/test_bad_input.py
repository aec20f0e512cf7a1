import re

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import include, path

from accounts.models import SiteSettings, User

ROUTES = [
    re.sub(r"<[^>]+>", "1", simplify_regex(pattern))
    for _, pattern, *_ in extract_views_from_urlpatterns(
        [path("", include("accounts.urls")), path("accounts/", include("allauth.urls"))]
    )
]
FIELDS = (
    "login username email password password1 password2 oldpassword time_zone kinds name can_write account next code"
)


@pytest.mark.parametrize("signed_in", [False, True])
@pytest.mark.parametrize("junk", ["", "a\0b", "🦇\u202e<b>" * 2000], ids=["empty", "NUL", "huge"])
def test_junk_sent_to_any_account_page_breaks_nothing_and_changes_nobody(client, ada, mail_on, signed_in, junk):
    SiteSettings.objects.create(sign_up="open")
    for route in ROUTES:
        if signed_in:
            client.force_login(ada)
        assert client.get(route).status_code < 500, route
        assert client.post(route, dict.fromkeys(FIELDS.split(), junk)).status_code < 500, route
    assert list(User.objects.values_list("username", "email", "password")) == [("Ada", ada.email, ada.password)]
