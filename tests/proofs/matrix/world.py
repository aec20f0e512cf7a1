"""A campaign with every kind of record in it, a secret in every private place and markup in every name."""

import copy
import io
from dataclasses import dataclass, field
from decimal import Decimal

from allauth.account.models import EmailAddress
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from accounts import tokens
from campaigns.actions import invites, members, tables, writing
from campaigns.actions.founding import found_campaign
from campaigns.models import Channel, Invite, Member, Role, Weapon
from characters.actions import approval, editing, experience, features, portraits
from characters.models import Stage
from characters.queries.experience import purchases
from combat.actions import sessions
from combat.actions.defeats import death, review
from combat.actions.fights import stakes
from combat.actions.moves import make_move
from combat.actions.objects import keeping
from combat.models import Call
from scenes.actions import bookmarks, posts, safety, scenes, seats
from scenes.models import Stakes
from tests.browser.entrance import PASSWORD
from tests.combat import beating, fighting
from tests.factories import CharacterFactory, MemberFactory, SceneFactory, UserFactory
from tests.proofs.matrix.people import ANN, BOB, MARKUP, NARRATOR, REMOVED, RIVAL, SIGNED_IN, ST
from tests.scenes.talk import say
from tests.server import session_cookie
from tests.table import Table

FOREIGN = 900_000  # the id of one of the rival's own records, in each table that a field or an address can name


@dataclass
class World:
    users: dict
    sessions: dict
    tokens: dict
    table: Table = None
    rival: Member = None
    ids: dict = field(default_factory=dict)  # what addresses name, unless a case says otherwise
    secret_ids: list = field(default_factory=list)  # addresses' arguments that name something kept from Bob

    def copy(self):
        """For a test to change, since undoing a transaction leaves objects as they were made."""
        return copy.deepcopy(self)

    def lay(self, ruleset, species="vampire"):
        """A table for the same people, at which Ann's Vera is of `species`."""
        users = self.users
        st = found_campaign(users[ST], name=named("xxcampaign"), ruleset=ruleset, death_policy="consent")
        roles = {NARRATOR: Role.NARRATOR, ANN: Role.PLAYER, BOB: Role.PLAYER, REMOVED: Role.STORYTELLER}
        narrator, ann, bob, removed = (
            MemberFactory(campaign=st.campaign, user=users[who], name=named(users[who].username), role=role)
            for who, role in roles.items()
        )
        vera = CharacterFactory(player=ann, name=named("Vera"), species=species, description=named("Pale"))
        milo = CharacterFactory(player=bob, name=named("Milo"))
        thug = CharacterFactory(campaign=st.campaign, name=named("Thug"), notes=named("xxnpcsheet"))
        cast = [vera, milo, thug, CharacterFactory(player=removed, name=named("Gone"))]
        words = {name: named("Docks") for name in ("title", "place", "content_notes")}
        scene = SceneFactory(opened_by=st, cast=cast, relayed=True, **words)
        members.remove_member(st, member=removed, reason=named("xxremoval"))
        removed.user.notices.all().delete()  # The one that says so names the campaign.
        return Table(st.campaign, st, narrator, ann, bob, vera, milo, thug, scene)


def named(word):
    return f"{word} {MARKUP}"


def picture():
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "PNG")
    file.name = "face.png"
    file.seek(0)
    return file


def build():
    users = {who: UserFactory(username=who.name.title()) for who in SIGNED_IN}
    users[ANN].email = "xxemail@example.com"
    for user in users.values():
        user.set_password(PASSWORD)
        user.save()
        EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    world = World(
        users,
        {who: session_cookie(user) for who, user in users.items()},
        {
            who: tokens.issue(user, named("xxtoken" if who == ANN else "A bot"), can_write=True)
            for who, user in users.items()
        },
    )
    world.table = table = world.lay("crossover")
    world.ids = ids_of(table)
    for furnish in (_settings, _sheets, _talk, _elsewhere, _rival):
        furnish(world, table)
    for record in vars(table).values():
        record.refresh_from_db()
    return world


def ids_of(table):
    return {"campaign_id": table.campaign.pk, "scene_id": table.scene.pk, "character_id": table.vera.pk}


def _settings(world, table):
    st, campaign = table.st, table.campaign
    # Messages only queue: no worker runs, and the address is nobody's.
    for channel in Channel:
        campaign.webhooks.create(channel=channel, url="xxwebhook")
    campaign.on_discord, campaign.description = True, named("A town")
    campaign.save()
    invite = invites.make_invite(st)
    Invite.objects.filter(pk=invite.pk).update(code="xxinvite")
    tables.add_trait(st, name=named("Boating"), kind="skill")
    weapon = campaign.weapons.create(name=named("Oar"), profile=fighting.weapon(table, "Blade").profile)
    table.vera.weapons.add(weapon)
    injury = tables.save_injury(st, name=named("Brand"), description=named("Burnt"), tags=["social"], penalty=1)
    plot = writing.save_lore(st, title=named("xxlore"), text=named("xxlore"), storytellers_only=True)
    members.set_limits(table.ann, lines=named("Spiders"), veils=named("Drowning"))
    sessions.start_session(st)
    world.secret_ids.append({"page_id": plot.pk})
    world.ids |= {
        "member_id": table.bob.pk,
        "invite_id": invite.pk,
        "weapon_id": weapon.pk,
        "injury_id": injury.pk,
        "announcement_id": writing.post_announcement(st, title=named("Court"), text=named("Friday")).pk,
        "page_id": writing.save_lore(st, title=named("River"), text=named("Deep"), storytellers_only=False).pk,
        "call_id": Call.objects.create(campaign=campaign, by=table.ann, place=named("The oak")).pk,
        "token_id": table.ann.user.tokens.get().pk,
    }


def _sheets(world, table):
    st, ann, vera, sheet = table.st, table.ann, table.vera, named("xxsheet")
    editing.edit_sheet(ann, character=vera, changes={"notes": named("xxnotes"), "concept": sheet})
    editing.edit_sheet(st, character=vera, changes={"storyteller_notes": named("xxstnotes")})
    portraits.set_portrait(
        ann, character=vera, encoded=portraits.encode_portrait(SimpleUploadedFile("face.png", picture().read()))
    )
    features.add_feature(st, character=vera, kind="power", name=sheet, dots=1, notes=sheet)
    gear = features.add_feature(ann, character=vera, kind="equipment", name=sheet)
    approval.comment(ann, character=vera, text=named("xxnotes"))
    experience.award_experience(st, characters=[vera], amount=40, reason=named("xxnotes"))
    wits = next(code for code, each in purchases(table.campaign, beating.fresh(vera)).items() if each.key == "wits")
    spend = experience.request_spend(ann, character=vera, purchase=wits, cost=5, note=named("xxnotes"))
    wound = {"successes": 1, "type": "bashing"}
    make_move(ann, character=vera, move="hit", inputs=wound, scene=table.scene, cause=named("xxledger"))
    draft = CharacterFactory(player=ann, name=named("xxdraft"), stage=Stage.DRAFT)
    approval.submit(ann, character=draft, text=named("xxdraft"))
    world.secret_ids += [{"character_id": draft.pk}]
    world.ids |= {"feature_id": gear.pk, "spend_id": spend.pk}


def _talk(world, table):
    st, ann = table.st, table.ann
    post = say(table, ann, named("xxunedited"), kind="whisper")
    posts.edit_post(ann, entry=post, text=named("xxwhisper"))
    whisper = say(table, st, named("xxwhisper"), kind="whisper", recipients=[ann])
    secret_roll = say(table, st, f"/secret wits: {named('xxsecretroll')}", table.thug)
    say(table, ann, f"/roll wits: {named('listening')}", table.vera)
    spoken = say(table, ann, named("xxpost"), table.vera)
    lurker = CharacterFactory(campaign=table.campaign, name=named("xxhidden"), description="xxhidden", hidden=True)
    table.scene.parts.create(character=lurker)
    unheard = say(table, table.narrator, "xxhidden\n/roll wits", lurker)
    thing = keeping.place_object(
        ann, scene=table.scene, name=named("Door"), material="wood", size=Decimal(2), owner=table.vera
    )
    keeping.place_object(st, scene=table.scene, name=named("Box"), material="wood", size=Decimal(1), owner=lurker)
    report = safety.report_scene(ann, scene=table.scene, text=named("xxreport"))
    bookmarks.mark_read(ann, table.scene, 1)
    world.secret_ids += [{"entry_id": each.pk} for each in (whisper, secret_roll, unheard)]
    world.secret_ids += [{"character_id": lurker.pk}, {"report_id": report.pk}]
    world.ids |= {"entry_id": spoken.pk, "object_id": thing.pk, "report_id": report.pk}


def _elsewhere(world, table):
    """A private scene with a fight, a defeat and a death in it; and a hidden NPC's defeat in the open one."""
    st, ann, private = table.st, table.ann, named("xxprivate")
    ida, abel, cato = (CharacterFactory(player=ann, name=named(name)) for name in ("Ida", "Abel", "Cato"))
    guard = CharacterFactory(campaign=table.campaign, name=named("Guard"))
    scene = SceneFactory(opened_by=st, title=private, private=True, relayed=True, cast=[ida, abel, cato, guard])
    there = Table(table.campaign, st, table.narrator, ann, table.bob, ida, cato, guard, scene)
    post = say(there, ann, private, ida)
    thing = keeping.place_object(st, scene=scene, name=private, material="wood", size=Decimal(1))
    fight = stakes.start_fight(ann, scene=scene, stakes=Stakes.INJURY, characters=[ida, guard])
    attack = fighting.attack(there, guard, ida, 2, shown_as=private)
    defeat = beating.fell(there, victor="thug")
    beating.offer(there, defeat, by=st)
    ended = death.declare_extreme_circumstance(st, character=abel, scene=scene, reason=private)
    death.accept_death(ann, character=abel)
    seats.take_seat(st, scene=scene)
    grave = death.approve_death(st, defeat=ended)
    review.write_epitaph(ann, death=grave, epitaph=named("He tried"))
    review.appeal_death(ann, death=grave, reason=named("xxappeal"))
    closed = SceneFactory(opened_by=st, title=private, private=True)
    scenes.close_scene(st, scene=closed)

    ghost = CharacterFactory(campaign=table.campaign, name=named("xxhidden"), hidden=True)
    table.scene.parts.create(character=ghost)
    unseen = beating.fell(table, ghost, victor="milo")
    world.secret_ids += [
        {"scene_id": scene.pk, "character_id": ida.pk, "entry_id": post.pk},
        {"object_id": thing.pk},
        {"fight_id": fight.pk, "character_id": ida.pk},
        {"attack_id": attack.pk},
        {"defeat_id": defeat.pk, "offer_id": defeat.offers.get().pk, "number": 0},
        {"defeat_id": unseen.pk},
    ]


def _rival(world, table):
    theirs = named("xxrival")
    world.rival = rival = found_campaign(world.users[RIVAL], name=theirs, ruleset="crossover", death_policy="consent")
    MemberFactory(pk=FOREIGN, campaign=rival.campaign, name="xxrival")
    Weapon.objects.create(pk=FOREIGN, campaign=rival.campaign, name=theirs, profile={}, innate=True)
    character = CharacterFactory(pk=FOREIGN, campaign=rival.campaign, name=theirs)
    character.features.create(pk=FOREIGN, kind="merit", name=theirs)
    character.ledger.create(pk=FOREIGN, at=rival.joined_at, cause=theirs, event={"do": "hit"}, situation={})
    scene = SceneFactory(pk=FOREIGN, opened_by=rival, title=theirs, cast=[character])
    scene.entries.create(pk=FOREIGN, seq=1, changed=1, kind="aside", author=rival, text=theirs)
