import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from live.worker import run_tasks
from nightledger.transfer.jobs import forget_old_jobs
from nightledger.transfer.models import Job
from scenes.actions.posts import post
from tests.transfer.archives import contents

pytestmark = pytest.mark.django_db(transaction=True)


def made(client, page):
    client.post(page)
    run_tasks("long")
    return b"".join(client.get(f"{page}{Job.objects.latest('id').pk}/").streaming_content)


def test_a_storyteller_exports_and_somebody_else_restores(table, visit):
    archive = made(visit(table.st), table.url("archive/"))
    bob = visit(table.bob)
    waiting = bob.post("/restore/", {"archive": SimpleUploadedFile("a.zip", archive)}).url
    assert b"Reading the archive: 0%" in bob.get(waiting).content
    run_tasks("long")
    assert b"Ashford by Night is here" in bob.get(waiting).content
    assert table.bob.user.members.count() == 2


def test_a_file_that_is_no_archive_is_refused_at_once(table, visit):
    response = visit(table.bob).post("/restore/", {"archive": SimpleUploadedFile("a.zip", b"{}")})
    assert (response.status_code, b"not a whole zip file" in response.content, Job.objects.count()) == (422, True, 0)


def test_a_player_gets_their_sheets_and_what_they_could_see(table, visit):
    table.milo.storyteller_notes, table.milo.notes = "MARKER-st", "My own note"
    table.milo.save()
    post(table.ann, scene=table.scene, kind="aside", text="Said aloud")
    post(table.ann, scene=table.scene, kind="whisper", text="MARKER-whisper")
    files = contents(io.BytesIO(made(visit(table.bob), "/account/data/")))
    whole = b"".join(files.values()).decode()
    assert [word in whole for word in ("My own note", "Said aloud", "MARKER", "vampire")] == [True, True, False, False]
    job = Job.objects.get()
    assert visit(table.st).get(f"/account/data/{job.pk}/").status_code == 404
    assert visit(table.bob).post(table.url("archive/")).status_code == 403


def test_a_made_file_is_deleted_after_a_day(table, visit, wait):
    made(visit(table.st), table.url("archive/"))
    file = Job.objects.get().file
    wait(hours=25)
    forget_old_jobs()
    assert (Job.objects.count(), file.storage.exists(file.name)) == (0, False)


def test_an_archive_is_named_for_its_campaign_in_any_script(table, visit):
    table.campaign.name = "Ночь"
    table.campaign.save()
    client = visit(table.st)
    made(client, table.url("archive/"))
    response = client.get(table.url(f"archive/{Job.objects.get().pk}/"))
    assert (response.filename[:5], response.getvalue()[:2]) == ("ночь-", b"PK")
