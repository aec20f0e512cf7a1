import pytest
from allauth.account.models import EmailAddress

from accounts.models import User
from tests.browser.entrance import PASSWORD


@pytest.fixture
def ada(db):
    user = User.objects.create_user("Ada", "ada@example.org", PASSWORD)
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user


@pytest.fixture
def bram(db):
    return User.objects.create_user("Bram", "bram@example.org", PASSWORD)


@pytest.fixture
def as_ada(client, ada):
    client.force_login(ada)
    return client


@pytest.fixture
def mail_on(settings):
    settings.EMAIL_ENABLED = True
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
