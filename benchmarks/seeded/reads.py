"""The reads that have a row of their own, and fragments that only a query string reaches."""

from collections.abc import Iterator

from django.utils.html import escape

from benchmarks.probes import Call, Probe
from benchmarks.seeded import prose
from benchmarks.seeded.community import signed_in
from benchmarks.seeded.rehearsal import read
from benchmarks.seeded.routes import OTHERS
from benchmarks.seeded.stage import Stage
from benchmarks.sizes import Size
from scenes.models import Entry, Scene
from scenes.queries.log import PAGE

SEARCH_TARGET = 10


def scene_page(stage: Stage, scene: Scene) -> Call:
    newest = scene.entries.filter(audience="everyone").order_by("-seq").values_list("seq", flat=True)[: PAGE // 2]
    marks = [*(f'id="e{seq}"' for seq in newest), *(escape(each.name) for each in stage.cast)]
    return signed_in(stage.player).get(scene.get_absolute_url()).expecting(*marks)


def headlines(stage: Stage, size: Size) -> Iterator[Probe]:
    player, campaign = signed_in(stage.player), stage.community.campaign
    for scene in stage.scenes:
        yield read(f"Scene page, {scene.entries.count():,} entries", scene_page(stage, scene))
    mage = next(each for each in stage.cast if each.species == "mage")
    for name, character in (("", mage), (f", {size.ledger:,} ledger entries", stage.hero)):
        sheet = signed_in(stage.community.voice(character)).get(character.get_absolute_url())
        yield read(f"Character sheet{name}", sheet.expecting(character.name, "Strength", "Celerity", "In a fight"))
    home, first = campaign.get_absolute_url(), campaign.characters.earliest("name")
    news = campaign.announcements.latest("id").title, campaign.scenes.filter(closed_at=None).latest("active_at").title
    yield read(f"Campaign home, {size.characters:,} characters", player.get(home).expecting(*news))
    yield read(f"Roster, {size.characters:,} characters", player.get(f"{home}characters/").expecting(first.name))


def searches(stage: Stage) -> Iterator[Probe]:
    player, campaign = signed_in(stage.player), stage.community.campaign
    row = f"Search over {Entry.objects.filter(scene__campaign=campaign).count():,} entries"
    for name, words, mark in (
        ("common words", prose.COMMON_WORDS, "<mark>"),
        ("a rare word", "last word", "<mark>"),
        ("no match", prose.ABSENT_WORDS, "zeppelin"),
    ):
        call = player.get(f"{campaign.get_absolute_url()}search/?q={words.replace(' ', '+')}")
        yield read(f"search: {name}", call.expecting(mark), SEARCH_TARGET, row)


def fragments(stage: Stage) -> Iterator[Probe]:
    player, st = signed_in(stage.player), signed_in(stage.community.st)
    long, fight = (Scene.objects.get(pk=each.pk) for each in (stage.scenes[-1], stage.fight_scene))
    roster = f"{stage.community.campaign.get_absolute_url()}characters/"
    for name, call in {
        "scene: older entries": player.get(f"{long.get_absolute_url()}?before={long.seq // 2}"),
        "scene: a link to an old entry": player.get(f"{long.get_absolute_url()}?at={long.seq // 2}"),
        "scene: story only": player.get(f"{long.get_absolute_url()}?show=story"),
        "scene: mechanics only": player.get(f"{long.get_absolute_url()}?show=mechanics"),
        "scene: closed": player.get(stage.closed.get_absolute_url()),
        "scene: update after a post": player.get(f"{long.get_absolute_url()}?after={long.seq - 1}&brief="),
        "scene: update in a fight of twelve": player.get(f"{fight.get_absolute_url()}?after={fight.seq - 2}"),
        "roster: hurt": st.get(f"{roster}?show=hurt"),
        "roster: by name": st.get(f"{roster}?q=ash"),
    }.items():
        yield read(name, call, row=OTHERS)
