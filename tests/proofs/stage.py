"""Takes a step at a real table, writes it in the minutes, and checks the site against them."""

from collections import Counter
from contextlib import contextmanager, suppress
from itertools import cycle

from django.db import transaction
from django.db.models import Max

from campaigns.locking import locked
from characters.models import LedgerEntry
from characters.queries.health import health_of_all
from characters.queries.replay import replay
from combat.actions.defeats import compromise, death, review, victory
from combat.actions.defeats.course import FOR_THE_DESK
from combat.actions.defeats.sweep import settle_defeats
from combat.actions.undo import undo_entry
from combat.models import Ending, Turn
from combat.queries.defeats import turn_now
from pages import rates
from rules import history
from rules.explanation import Refused
from tests.proofs.minutes import Beating, Minutes


@contextmanager
def rehearsal():
    """Whatever is done inside is undone."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def succeeds(action, actor, **given):
    with suppress(Refused):
        action(actor, **given)
        return True
    return False


class Stage:
    def __init__(self, campaign):
        self.campaign, self.minutes = campaign, Minutes(campaign)
        self.seen, self.by_turns = Counter(), cycle([True, False, False])
        self.dead, self.replayed, self.last_entry = set(), {}, 0
        self._look()

    def take(self, action, actor, given):
        """Anything raised but `Refused` fails the test."""
        rates.counts.reset()
        if succeeds(action, actor, **given):
            self.seen[action.__name__] += 1
            self.check(action, actor.pk, given)

    def check(self, action=None, actor=None, given=None):
        given, before = given or {}, {pk: health.condition for pk, health in self.healths.items()}
        self._look()
        self._note_falls(given, before)
        beating = self._beating_in(given)
        if action:
            self.minutes.note(action, actor, given, beating.scene if beating else _scene_in(given), beating)
        self.minutes.note_interests()
        self._check_deaths(action, actor, given, beating, before)
        self._check_injuries(action, actor, given, beating)
        self._check_endings(action)
        self._check_ledgers()
        for defeat in self.open_defeats:
            self._check_no_unlawful_death_is_open(defeat)
            self._check_somebody_can_move_on(defeat)

    def _look(self):
        self.campaign.refresh_from_db()
        self.characters = list(self.campaign.characters.annotate(entry=Max("ledger__id")).order_by("id"))
        self.scenes = list(self.campaign.scenes.order_by("id"))
        self.healths = {each.character.pk: each for each in health_of_all(self.campaign, self.characters)}
        self.defeats = list(self.campaign.defeats.order_by("id"))
        self.open_defeats = [each for each in self.defeats if not each.ending]
        self.storytellers = list(self.campaign.members.storytellers().order_by("id"))

    def _note_falls(self, given, before):
        for defeat in self.defeats:
            loser, is_new = defeat.loser_id, defeat.pk not in self.minutes.beatings
            beating = self.minutes.beatings.setdefault(defeat.pk, Beating(loser, surrendered="victor" in given))
            beating.scene = defeat.scene_id
            falls = (
                not (beating.ending or beating.went_down or before[loser].down) and self.healths[loser].condition.down
            )
            if is_new or (falls and not beating.surrendered):
                self.minutes.bind(beating, _opponent_in(given, loser))
            beating.went_down |= falls

    def _beating_in(self, given):
        if "defeat" in given:
            return self.minutes.beatings[given["defeat"].pk]
        # These actions concern a character's open defeat without naming it.
        if "character" in given and given.keys() - {"scene"} <= {"character", "reason"}:
            return next((self.minutes.beatings[d.pk] for d in self.open_defeats if d.loser == given["character"]), None)
        return None

    def _check_deaths(self, action, actor, given, beating, before):
        if action in (death.approve_death, death.kill_npc):
            self._judge(beating, actor, before[beating.loser])
            record = given["defeat"].death
            assert (record.approver_id, record.approver_had_stake) == (actor, actor in beating.interested)
            self.dead.add(beating.loser)
            self.seen["a player's death" if self.minutes.owner(beating.loser) else "an NPC's death"] += 1
            self.seen[f"death by {record.grounds}"] += 1
        elif action is review.reverse_death:
            self.dead.remove(given["death"].character_id)
        assert {each.pk for each in self.characters if each.died_at} == self.dead

    def _judge(self, beating, approver, condition, excused=()):
        broken = [each for each in self.minutes.against_death(beating, approver, condition) if each not in excused]
        assert not broken, f"A death against the rules of {' and '.join(broken)}: {beating}"

    def _check_injuries(self, action, actor, given, beating):
        entries = LedgerEntry.objects.filter(pk__gt=self.last_entry, character__campaign=self.campaign)
        suffered = [event["injury"] for event in entries.values_list("event", flat=True) if event["do"] == "injure"]
        self.last_entry = max(each.entry or 0 for each in self.characters)
        if action is compromise.impose_injury:
            assert self.minutes.may_impose(beating, actor, given["injury"]), f"Imposed against the rules: {beating}"
            assert suffered == [given["injury"]]
        elif suffered:
            assert suffered == beating.picked["injuries"]
            if action is compromise.approve_compromise:
                assert self.minutes.may_rule(actor, beating)
            else:
                assert beating.offered_by in self.minutes.storytellers - beating.interested, "Nobody approved"

    def _check_endings(self, action):
        for defeat in self.defeats:
            beating = self.minutes.beatings[defeat.pk]
            if defeat.ending != beating.ending:
                voided = action is undo_entry and defeat.ending == Ending.VOID
                assert voided or not beating.ending, f"A second ending: {defeat.ending} after {beating}"
                beating.ending = defeat.ending
                self.seen[defeat.ending] += 1
        losers = sorted(each.loser_id for each in self.open_defeats)
        assert [each.pk for each in self.characters if each.defeated] == losers
        assert self.dead.isdisjoint(losers)

    def _check_ledgers(self):
        for character in self.characters:
            if character.entry and self.replayed.get(character.pk) != (character.entry, character.snapshot):
                replayed = replay(self.campaign, character).snapshot
                assert character.snapshot == history.dump(self.campaign.rules, replayed)
                self.replayed[character.pk] = (character.entry, character.snapshot)
            if self.healths[character.pk].kept_down:
                assert character.defeated or character.died_at, "Kept down with no defeat to settle"

    def _check_no_unlawful_death_is_open(self, defeat):
        """Not only did nobody kill against the rules: nobody could have."""
        beating, condition = self.minutes.beatings[defeat.pk], self.healths[defeat.loser_id].condition
        for storyteller in self.storytellers:
            with rehearsal(), locked(self.campaign.pk):
                again = self.campaign.defeats.get(pk=defeat.pk)
                # The absent either try from afar or take their seat first, by turns.
                sits = not self.minutes.is_present(storyteller.pk, beating.scene) and next(self.by_turns)
                if sits and not succeeds(death.attend, storyteller, defeat=again):
                    continue
                if succeeds(death.approve_death, storyteller, defeat=again):
                    self._judge(beating, storyteller.pk, condition, excused={"presence"} if sits else set())

    def _check_somebody_can_move_on(self, defeat):
        turn = turn_now(defeat)
        assert turn in FOR_THE_DESK or defeat.lapses_at or defeat.answer_by, "No deadline, and on nobody's desk"
        action, given = {
            Turn.APPROVAL: (compromise.send_back, {"reason": "No"}),
            Turn.DEATH: (death.refuse_death, {"reason": "No"}),
        }.get(turn, (victory.spare, {}))
        with rehearsal(), locked(self.campaign.pk):
            again = self.campaign.defeats.get(pk=defeat.pk)
            if not any(succeeds(action, each, defeat=again, **given) for each in self.storytellers):
                settle_defeats()
                assert self.campaign.defeats.get(pk=defeat.pk).ending, f"Nobody can move it on from “{turn}”"


def _scene_in(given):
    if "fighter" in given:
        return given["fighter"].fight.scene_id
    if inside := given.get("fight") or given.get("attack"):
        return inside.scene_id
    return given.get("scene") and given["scene"].pk


def _opponent_in(given, loser):
    if attack := given.get("attack"):
        return attack.attacker_id if attack.target_id == loser else attack.target_id
    return given.get("victor") and given["victor"].pk
