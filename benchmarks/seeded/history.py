"""Years of play: one of everything is played for real, and then copied."""

import random

from django.db import connection

from accounts.models import Notice, RequestKey
from benchmarks.seeded import prose
from benchmarks.seeded.community import Community
from benchmarks.seeded.copying import copy, copy_one, going_round
from benchmarks.sizes import Size
from campaigns.actions import invites, writing
from campaigns.models import Invite
from characters.actions import editing, experience, ledger
from characters.models import Character, Feature
from combat.actions.defeats import compromise, death, review
from combat.actions.moves import make_move
from combat.models import Attack, Defeat, Fighter
from scenes.actions import posts, safety, scenes
from scenes.models import Bookmark, Entry, EntryKind, Part, Scene

EVENING = 300  # entries
ONE_WOUND = {"type": "bashing", "successes": 2}


def play_an_evening(community: Community, cast: list[Character]) -> Scene:
    """A closed scene, whose entries fill every other."""
    scene, chance = community.gathering(cast), prose.chance
    for number in range(EVENING):
        character, luck = cast[number % len(cast)], chance.random()
        player = community.voice(character)
        if luck < 0.55:
            community.say(scene, character, prose.post())
        elif luck < 0.70:
            community.say(scene, character, "/roll strength + brawl")
        elif luck < 0.80:
            community.narrate(scene, prose.post())
        elif luck < 0.88:
            posts.post(player, scene=scene, kind=EntryKind.ASIDE, text=prose.sentence())
        elif luck < 0.94:
            posts.post(player, scene=scene, kind=EntryKind.WHISPER, text=prose.post(), recipients=[community.st])
        else:
            make_move(player, character=character, move="hit", inputs=ONE_WOUND, scene=scene)
    scenes.close_scene(community.st, scene=scene)
    return scene


def fill(scene: Scene, evening: Scene, count: int) -> None:
    scene.refresh_from_db()
    place = f"{scene.seq} + n + 1"
    copy(evening.entries.all(), count, scene_id=str(scene.pk), seq=place, changed=place, ledger_entry_id="NULL")
    scene.seq += count
    scene.save(update_fields=["seq"])


def address_whispers(community: Community) -> None:
    """Gives the copied whispers their recipient."""
    heard = Entry.recipients.through._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {heard} (entry_id, member_id) SELECT entry.id, %s FROM scenes_entry entry"
            " JOIN scenes_scene scene ON scene.id = scene_id WHERE campaign_id = %s AND heard_by <> ''"
            " ON CONFLICT DO NOTHING",
            [community.st.pk, community.campaign.pk],
        )


def lengthen_ledger(community: Community, character: Character, count: int) -> None:
    """Wounds, each healed, so that the ledger still replays to the sheet."""
    campaign, player = community.campaign, community.voice(character)
    wound = ledger.record(campaign, character, {"do": "hit", **ONE_WOUND}, by=player, cause="A brawl")
    cure = ledger.record(campaign, character, {"do": "heal", "type": "bashing", "points": 2}, by=player, cause="Rest")
    copy(character.ledger.filter(pk__in=[wound.pk, cure.pk]), count)


def add_closed_scenes(evening: Scene, count: int, entries: int) -> range:
    each = entries // count
    closed = copy_one(evening, count, seq=str(each))
    place = f"n % {each} + 1"
    scene = f"{closed.start} + n / {each}"
    copy(evening.entries.all(), each * count, scene_id=scene, seq=place, changed=place, ledger_entry_id="NULL")
    parts = evening.parts.count()
    copy(Part.objects.filter(scene=evening), count * parts, scene_id=f"{closed.start} + n / {parts}")
    return closed


def add_years(community: Community, cast: list[Character], evening: Scene, size: Size) -> None:
    """The first of the `cast` has been there for all of it."""
    hero, count = cast[0], size.history
    closed = add_closed_scenes(evening, count, size.old_entries)
    bookmark = Bookmark.objects.create(scene=evening, member=community.voice(hero), seq=1)
    copy_one(bookmark, count, scene_id=going_round(closed))
    _add_characters(community, size.characters)
    _add_fights(community, hero, closed)
    _add_deaths(community, closed)
    _add_paperwork(community, hero, evening, count)
    lengthen_ledger(community, hero, size.ledger)


def _add_characters(community: Community, count: int) -> None:
    """Half are NPCs. The rest go to players who are not at tonight's table, whose own lists so stay as long."""
    npc = community.character(None, prose.name(), "mortal", "brawl 2", description=prose.paragraphs(1))
    originals = Character.objects.filter(pk__in=[community.newcomer().pk, npc.pk])
    players = range(community.players[len(community.players) // 2].pk, community.players[-1].pk + 1)
    player = f"CASE WHEN player_id IS NOT NULL THEN {players.start} + n / 2 % {len(players)} END"
    made = copy(originals, count, player_id=player)
    naming = random.Random(count)  # Not the common source, so that all that follows is the same at any size.
    Character.objects.bulk_update([Character(pk=pk, name=prose.name(naming)) for pk in made], ["name"], batch_size=250)
    copy(Feature.objects.filter(character__in=originals), count * 3, character_id=going_round(made))


def _add_fights(community: Community, hero: Character, closed: range) -> None:
    defeat, count = community.defeat(), len(closed)
    offer = community.offer(defeat)
    compromise.pick_option(community.voice(defeat.loser), defeat=defeat, offer_id=offer.pk, number=0)
    compromise.approve_compromise(community.st, defeat=defeat)
    assert defeat.scene
    fight = defeat.scene.fights.get()
    fights = copy_one(fight, count, scene_id=going_round(closed))
    own = {"scene_id": going_round(closed), "fight_id": going_round(fights)}
    copy(Fighter.objects.filter(fight=fight), count, fight_id=going_round(fights), character_id=str(hero.pk))
    copy(Attack.objects.filter(fight=fight), count * 5, target_id=str(hero.pk), wound_id="NULL", **own)
    defeats = copy_one(defeat, count, scene_id=going_round(closed), victor_id=str(hero.pk), blow_id="NULL")
    copy_one(offer, count, defeat_id=going_round(defeats))
    scenes.close_scene(community.st, scene=defeat.scene)


def bury(community: Community) -> Defeat:
    doomed = community.newcomer()
    defeat = death.accept_death(community.voice(doomed), character=doomed)
    death.attend(community.st, defeat=defeat)
    grave = death.approve_death(community.st, defeat=defeat)
    review.write_epitaph(community.voice(doomed), death=grave, epitaph=prose.sentence())
    return defeat


def _add_deaths(community: Community, closed: range) -> None:
    defeat, count = bury(community), len(closed)
    dead = going_round(copy_one(defeat.loser, count))
    defeats = copy_one(defeat, count, loser_id=dead, scene_id=going_round(closed))
    copy_one(defeat.death, count, defeat_id=going_round(defeats), character_id=dead)


def _add_paperwork(community: Community, hero: Character, evening: Scene, count: int) -> None:
    st, player = community.st, community.voice(hero)
    assert player.user
    experience.award_experience(st, characters=[hero], amount=30, reason="A good evening")
    spend = experience.request_spend(player, character=hero, purchase="trait:medicine:0", cost=3, note=prose.sentence())
    experience.approve_spend(st, spend=spend)
    editing.set_trait(st, character=hero, key="stealth", value=3)
    writing.post_announcement(st, title=prose.name(), text=prose.paragraphs(1))
    writing.save_lore(st, title=prose.name(), text=prose.paragraphs(8), storytellers_only=False)
    safety.report_scene(player, scene=evening, text=prose.sentence())
    safety.resolve_report(st, report=evening.reports.get(), resolution=prose.sentence())
    invites.make_invite(st)
    campaign = community.campaign
    for records in (hero.spends, hero.changes, evening.reports, campaign.announcements, campaign.lore):
        copy(records.all(), count)
    copy(hero.experience_entries.all(), count, spend_id="NULL")
    copy(Invite.objects.filter(campaign=campaign), count, code="'lapsed-' || n", expires_at="created_at")
    copy(campaign.rulings.all(), count * 5)
    copy(Notice.objects.filter(user__in=[player.user, st.user]), count * 10, read="TRUE")
    copy_one(RequestKey.objects.create(user=player.user, key="first"), count * 10, key="'key-' || n")
