"""The commonest writes. Each call has its own fight or defeat to act on, and a page that shows its effect."""

from collections.abc import Iterator
from itertools import cycle, islice, pairwise

from benchmarks.probes import Probe, Room
from benchmarks.seeded import prose
from benchmarks.seeded.community import FISTS, Community, signed_in
from benchmarks.seeded.history import ONE_WOUND
from benchmarks.seeded.rehearsal import write
from characters.models import Character
from combat.queries.attacks import gist
from scenes.models import Scene, Stakes

BRAWLERS = 6
GOOD_BLOW = 18  # Against the defence that the site rolls, most land, and some fell.
OTHER_WRITES = "Other common actions"
ROLL_TARGET = 2


def talking(community: Community, room: Room, count: int) -> Iterator[Probe]:
    turns = list(islice(cycle(room.players), count))
    api = f"/api/v1/campaigns/{community.campaign.pk}/scenes/{room.scene_id}/"

    def posts(tag: str, ending: str, mark: str) -> list:
        return [
            person.post(f"{room.path}post/", voice=voice, text=f"{prose.sentence()} {tag}{n}.{ending}").expecting(
                proof=person.get(room.path).expecting(f"{tag}{n}.", mark)
            )
            for n, (person, voice) in enumerate(turns)
        ]

    yield write("Posting with a roll", posts("rolled", "\n/roll strength + brawl", 'class="roll"'), ROLL_TARGET)
    others = {
        "post": posts("said", "", 'class="speech"'),
        "mark as read": [person.post(f"{room.path}read/", seq=n + 1) for n, (person, _) in enumerate(turns)],
        "mark a wound": [
            person.post(f"{room.path}cast/{voice}/moves/hit/", **ONE_WOUND).expecting("bashing", status=201)
            for person, voice in turns
        ],
        "API post": [
            person.api(f"{api}posts", {"kind": "speech", "character_id": voice, "text": "Go."}).expecting("Go.")
            for person, voice in turns
        ],
        "API roll": [
            person.api(f"{api}rolls", {"character_id": voice, "traits": ["strength", "brawl"]}).expecting("dice")
            for person, voice in turns
        ],
    }
    for name, calls in others.items():
        yield write(name, calls, row=OTHER_WRITES)


def attacking(community: Community, count: int) -> Probe:
    calls, fists = [], community.weapon(FISTS)
    for scene, attacker, target in islice(_pairs(community), count):
        player, url = signed_in(community.voice(attacker)), scene.get_absolute_url()
        call = player.post(f"{url}attack/{attacker.pk}/", target=target.pk, weapon=fists.pk, bonus=0)
        calls.append(call.expecting(proof=player.get(url).expecting(f"{attacker} attacks {target}")))
    return write("attack", calls, row=OTHER_WRITES)


def answering(community: Community, count: int) -> Probe:
    calls = []
    for scene, attacker, target in islice(_pairs(community), count):
        attack = community.attack(scene, attacker, target, FISTS, None)
        attack.score = GOOD_BLOW
        attack.save(update_fields=["score"])
        player = signed_in(community.voice(target))
        call = player.post(f"{attack.address}defend/", seen=gist(attack, Stakes.INJURY))
        calls.append(call.expecting(proof=player.get(scene.get_absolute_url()).expecting(f"{target} defends")))
    return write("Answering an attack", calls)


def settling(community: Community, count: int) -> Iterator[Probe]:
    st, picks, approvals = signed_in(community.st), [], []
    for _ in range(count):
        defeat = community.defeat()
        offer, loser, url = community.offer(defeat), signed_in(community.voice(defeat.loser)), defeat.get_absolute_url()
        state = loser.api(f"/api/v1/campaigns/{defeat.campaign_id}/defeats/{defeat.pk}")
        picks.append(loser.post(f"{url}offers/{offer.pk}/pick/0/").expecting(proof=state.expecting('"picked"')))
        approvals.append(st.post(f"{url}compromise/approve/").expecting(proof=state.expecting('"approved"')))
    yield (picking := write("Accepting a compromise", picks))
    yield write("Approving a compromise", approvals, after=(picking,))


def _pairs(community: Community) -> Iterator[tuple[Scene, Character, Character]]:
    """Each fighter and the next, in one new fight after another."""
    while True:
        cast = [community.newcomer("mortal") for _ in range(BRAWLERS)]
        scene = community.gathering(cast)
        community.fight(scene, Stakes.INJURY, *cast)
        for attacker, target in pairwise([*cast, cast[0]]):
            yield scene, attacker, target
