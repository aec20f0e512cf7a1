import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts import addresses, mail, notices
from accounts.models import Kind
from live.worker import run_tasks, tidy_tasks
from tests.browser.entrance import PASSWORD
from tests.server import free_port

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("mail_on")]


@pytest.fixture
def after(time_machine, mailoutbox):
    """Lets minutes pass and the worker run, and gives the subjects of all mail so far."""

    def wait(minutes):
        time_machine.move_to(timezone.now() + timedelta(minutes=minutes, seconds=1))
        tidy_tasks()
        run_tasks("default")
        return [message.subject.removeprefix("[Nightledger] ") for message in mailoutbox]

    return wait


def test_a_call_goes_at_once_and_other_notices_only_if_they_stay_unread(ada, bram, after, mailoutbox):
    notices.send([ada.pk, bram.pk], Kind.CALL, "Come\nBcc: x@example.org", "/scene/")
    notices.send([ada.pk], Kind.OFFER, "Seen in time", "/")
    assert mailoutbox == []
    assert after(0) == ["Come Bcc: x@example.org"]
    assert mailoutbox[0].recipients() == [ada.email]  # Bram never confirmed his address.
    assert "http://127.0.0.1:8000/scene/" in mailoutbox[0].body
    notices.mark_read(ada)
    notices.send([ada.pk], Kind.ATTACKED, "First blow", "/")
    assert after(2)[1:] == ["First blow"]
    notices.send([ada.pk], Kind.ATTACKED, "Second blow", "/")
    assert after(2)[1:] == ["First blow"]


def test_only_chosen_kinds_are_mailed(as_ada, ada, after):
    as_ada.post("/account/mail/", {"kinds": ["ruling"]})
    notices.send([ada.pk], Kind.OFFER, "An offer", "/")
    notices.send([ada.pk], Kind.RULING, "A ruling", "/")
    assert after(2) == ["A ruling"]


def test_mail_outlasts_a_mail_server_that_is_down_and_a_worker_that_died(settings, after):
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    mail.queue("ada@example.org", "Hello", "")
    assert after(0) == []
    settings.EMAIL_BACKEND = working
    DBTaskResult.objects.get(status="READY").claim("a worker about to die")
    assert after(1) == []
    assert after(5) == ["Hello"]
    assert after(600) == ["Hello"]


def test_a_new_address_is_confirmed_and_then_resets_the_password(as_ada, ada, after, mailoutbox):
    as_ada.post("/account/email/", {"email": "new@example.org", "password": PASSWORD})
    after(0)
    ada.refresh_from_db()
    assert not addresses.is_confirmed(ada)
    as_ada.post(re.search(r"http\S+confirm\S+", mailoutbox[0].body)[0])
    assert addresses.is_confirmed(ada)

    visitor = Client()
    for address in ("ada@example.org", "new@example.org"):
        visitor.post("/accounts/password/reset/", {"email": address}, headers={"host": "localhost:666"})
    after(0)
    assert [message.to for message in mailoutbox] == [["new@example.org"]] * 2
    link = re.search(r"http://127.0.0.1:8000/\S+key\S+", mailoutbox[1].body)[0]
    visitor.post(visitor.get(link).url, {"password1": "another dusk", "password2": "another dusk"})
    ada.refresh_from_db()
    assert ada.check_password("another dusk")
