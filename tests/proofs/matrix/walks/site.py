import io

from django.core.files import File

from accounts.models import SiteInvite, SiteSettings
from nightledger.transfer.models import Job
from nightledger.transfer.own_data import pack_own_data
from nightledger.transfer.packing import pack
from tests.browser.entrance import PASSWORD
from tests.proofs.matrix.people import ANN, ANYONE, NOBODY, RIVAL, SIGNED_IN, ST, STRANGER


def public_pages(world, table, at):
    yield at.page("overview:home health reference:rules reference:calculator api:docs api:/api/v1/", ANYONE)
    yield at(key="v5").page("reference:rulebook", ANYONE)
    yield at(code=SiteInvite.objects.create(note="Eve").code).page("accounts:welcome", ANYONE)


def own_account(world, table, at):
    yield at.page("overview:desk accounts:bell accounts:settings accounts:tokens accounts:notices", SIGNED_IN)
    yield at.page("accounts:allauth_email", ANYONE)
    yield at.reads("get_me get_waiting get_desk", SIGNED_IN)
    yield at.form("accounts:profile", SIGNED_IN, username="Somebody new")
    yield at.form("accounts:mailed_kinds accounts:new_token campaigns:new transfer:my_data", SIGNED_IN)
    yield at.form("accounts:revoke_token", ANN)
    yield at.form("accounts:email", SIGNED_IN, email="new@example.com", password=PASSWORD)
    # A campaign's only head storyteller must hand it over first.
    yield at.form("accounts:delete", SIGNED_IN, SIGNED_IN & ~(ST | RIVAL), password=PASSWORD)
    table.ann.user.emailaddress_set.update(verified=False)
    yield at.button("accounts:confirm_email", ANN)


def signing_in(world, table, at):
    SiteSettings.objects.create(sign_up="open")
    yield at.form("account_login", ANYONE, STRANGER, login="Bob", password=PASSWORD)
    yield at.form("account_signup", ANYONE, STRANGER, username="Eve", password1=PASSWORD, password2=PASSWORD)
    yield at.form("account_reset_password", ANYONE, email="bob@example.com")
    changed = {"password1": PASSWORD[::-1], "password2": PASSWORD[::-1]}
    yield at.form("account_change_password", SIGNED_IN, oldpassword=PASSWORD, **changed)


def archives(world, table, at):
    pack(table.st, archive := io.BytesIO())
    pack_own_data(table.ann.user, own := io.BytesIO(), lambda done, total: None)
    archive.name = own.name = "archive.zip"

    def finished(member, kind, file=None, **more):
        return at(job_id=Job.objects.create(user=member.user, kind=kind, state="done", file=file, **more).pk)

    yield at.form("transfer:archive", ST)
    yield at.form("transfer:restore", SIGNED_IN, archive=archive)
    yield finished(table.st, "export", File(archive), campaign=table.campaign).page("transfer:download", ST)
    yield finished(table.ann, "own_data", File(own)).page("transfer:download_my_data", ANN)
    yield finished(table.ann, "restore").page("transfer:restoring", ANN)
    yield finished(table.st, "export", File(archive)).page("transfer:download_my_data", NOBODY)
