"""Work that must read everything, and so can only be asked to grow in step with it."""

import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from zipfile import ZipFile

from benchmarks.figures import Figure
from benchmarks.probes import Call, WrongResponse
from benchmarks.seeded import history, prose
from benchmarks.seeded.community import Community, signed_in
from benchmarks.seeded.rehearsal import perform
from campaigns.models import Campaign, Role
from characters.actions.importing import import_characters
from characters.importers.reading import read
from combat.actions.undo import undo_entry
from nightledger.transfer.format import Table
from nightledger.transfer.packing import pack
from nightledger.transfer.unpacking import unpack
from scenes.models import Entry

FACTOR = 10
MOST_PER_ITEM = 1.5  # Anything quadratic would come out near FACTOR.
MOST_MEGABYTES = 200
ENTRIES, CHARACTERS, LEDGER = 2_000, 200, 500


def growth() -> list[Figure]:
    """The time for each item with ten times as many, over the time for each with few."""
    few, many = (list(_jobs(factor)) for factor in (1, FACTOR))
    return [
        Figure(
            f"{name}: time for each, with {FACTOR} times as many",
            seconds / FACTOR / before,
            MOST_PER_ITEM,
            "times",
            f"{count:,} in {seconds:.2f} s",
        )
        for (name, _, before), (_, count, seconds) in zip(few, many, strict=True)
    ]


def export_memory() -> Figure:
    """Of this whole process, which does nothing else."""
    campaign = Campaign.objects.earliest("id")
    entries = Entry.objects.filter(scene__campaign=campaign).count()
    with tempfile.TemporaryFile() as archive:
        seconds = _timed(partial(pack, campaign.members.get(role=Role.HEAD), archive))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        with ZipFile(archive) as packed:
            _require(sum(1 for _ in packed.open(Table(Entry).file)) >= entries, "The archive")
    return Figure(f"Memory to export {entries:,} entries", peak, MOST_MEGABYTES, "MB", f"in {seconds:.0f} s")


def _jobs(factor: int) -> Iterator[tuple[str, int, float]]:
    community = Community(f"Bulk {factor}", 12)
    st, campaign, cast = community.st, community.campaign, [community.newcomer() for _ in range(12)]
    assert st.user
    scene, entries = community.gathering(cast), ENTRIES * factor
    history.fill(scene, history.play_an_evening(community, cast), entries)

    def download(path: str, least: int) -> float:
        call: Call = signed_in(st).get(path)
        return _timed(lambda: _require(perform(call).body.count(b"\n") >= least, path))

    with tempfile.TemporaryFile() as archive:
        yield "Archive, by entries", entries, _timed(partial(pack, st, archive))
        yield "Restore, by entries", entries, _timed(partial(unpack, st.user, archive, as_exporter=True))
    _require(Entry.objects.filter(scene__campaign=Campaign.objects.latest("id")).count() > entries, "The restored log")
    for suffix in ("md", "html"):
        yield f"A log as .{suffix}, by entries", entries, download(f"{scene.get_absolute_url()}log.{suffix}", entries)

    count = CHARACTERS * factor
    roster = "name,species,strength,brawl\n" + "".join(f"{prose.name()} {n},mortal,3,2\n" for n in range(count))
    importing = _timed(lambda: import_characters(st, preview=read(roster.encode(), campaign.ruleset), player=None))
    yield "Import, by characters", count, importing
    yield "The roster as .csv, by characters", count, download(f"/c/{campaign.pk}/characters/roster.csv", count)

    veteran = community.newcomer()
    history.lengthen_ledger(community, veteran, LEDGER * factor)
    first = veteran.ledger.filter(event__do="heal").earliest("id")
    preview = download(f"/c/{campaign.pk}/ledger/{first.pk}/undo/", 1)
    yield "Undo's preview, by ledger entries", LEDGER * factor, preview
    yield "Undo, by ledger entries", LEDGER * factor, _timed(partial(undo_entry, st, entry=first, reason="A slip"))


def _timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _require(whole: bool, what: str) -> None:
    if not whole:
        raise WrongResponse(f"{what} is not whole.")
