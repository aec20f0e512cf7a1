"""The proof's own record of what everyone did, and its own reading of the rules of death.

It learns of roles, seats, stakes, offers and consent only from the actions that succeeded, and never from what the site
stored about them. From the site it takes just the arithmetic of wounds, and which defeats exist in which scene.
Where it simplifies, it allows more than the site does, so an objection is always a fault.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.actions import members, settings
from characters.actions.approval import hand_over
from combat.actions.defeats import compromise, death, victory
from combat.actions.fights import endings, stakes
from scenes.actions import cast, scenes, seats

INJURY, KILL = 2, 3
ANSWER_TIME, PRESENCE = timedelta(hours=72), timedelta(minutes=15)
NO_PUNISHMENT = {"ambidextrous": {"one_arm", "both_arms"}, "blind_fighting": {"one_eye", "both_eyes"}}
AT_THE_DESK = {compromise.approve_compromise, compromise.send_back, death.refuse_death, hand_over}


@dataclass
class Beating:
    """One defeat. Members, characters and scenes are ids."""

    loser: int
    scene: int | None = None
    victor: int | None = None
    claimant: int | None = None
    interested: set = field(default_factory=set)
    stakes: int = 0
    agreed_to_kill: bool = False
    surrendered: bool = False
    went_down: bool = False
    coup_de_grace: bool = False
    extreme: bool = False
    asked_by: int | None = None
    barred: bool = False
    offer: list = field(default_factory=list)
    offered_by: int | None = None
    unanswered_since: datetime | None = None
    counter: dict | None = None
    picked: dict | None = None
    just_declined: bool = False
    knowingly_declined: set = field(default_factory=set)
    ending: str = ""


class Minutes:
    def __init__(self, campaign):
        people, characters = list(campaign.members.all()), list(campaign.characters.all())
        self.storytellers = {each.pk for each in people if each.role in ("head", "storyteller")}
        self.policy = campaign.death_policy
        self.accepted_ruling = {each.pk for each in people if each.accepted_policy == "storyteller"}
        self.player = {each.pk: each.player_id for each in characters}
        self.unpickable = {each.pk: set().union(*map(NO_PUNISHMENT.get, each.flags)) for each in characters}
        self.taken_from = {}
        self.seats = {}  # (member, scene): when they last acted there
        self.standing, self.fights, self.imposed = defaultdict(int), defaultdict(int), set()  # by scene
        self.on_entering, self.in_fight = defaultdict(dict), defaultdict(dict)  # by scene, what each character agreed
        self.beatings = {}

    def owner(self, character):
        return self.player[character] or self.taken_from.get(character)

    def is_ruled(self, member):
        return self.policy == "storyteller" and member in self.accepted_ruling

    def is_present(self, member, scene):
        acted = self.seats.get((member, scene))
        return member in self.storytellers and acted is not None and timezone.now() - acted <= PRESENCE

    def may_rule(self, member, beating):
        impartial = self.storytellers - beating.interested
        return member in (impartial or self.storytellers)

    def against_death(self, beating, approver, condition):
        """The conditions that a death would break, were it approved now."""
        owner = self.owner(beating.loser)
        asked = owner is not None and beating.asked_by == owner
        struck = beating.coup_de_grace and beating.went_down and beating.stakes == KILL
        helpless = condition.down and condition.status != "unconscious"
        consented = beating.agreed_to_kill and len(beating.knowingly_declined) >= 2
        met = {
            "cause": not beating.barred
            and (asked or beating.extreme or condition.faces_death or (struck and helpless)),
            "presence": self.is_present(approver, beating.scene),
            "stake": self.may_rule(approver, beating),
            "policy": not owner or asked or (not beating.unanswered_since and (self.is_ruled(owner) or consented)),
        }
        return [name for name, is_met in met.items() if not is_met]

    def may_impose(self, beating, storyteller, injury):
        if not self.may_rule(storyteller, beating) or injury in self.unpickable[beating.loser]:
            return False
        silent = beating.unanswered_since and timezone.now() - beating.unanswered_since >= ANSWER_TIME
        offered = any(injury in option["injuries"] for option in beating.offer)
        return not self.owner(beating.loser) or bool(
            beating.stakes >= INJURY and offered and (silent or beating.just_declined)
        )

    def bind(self, beating, victor):
        """The highest stakes that can bind the loser at this moment."""
        scene, loser = beating.scene, beating.loser
        agreed = max(self.in_fight[scene].get(loser, 0), self.on_entering[scene].get(loser, 0))
        if not self.player[loser]:
            beating.stakes = max(self.fights[scene], self.standing[scene])
        else:
            beating.stakes = KILL if scene in self.imposed and self.is_ruled(self.player[loser]) else agreed
        beating.agreed_to_kill = agreed == KILL
        beating.victor = victor or beating.victor

    def note_interests(self):
        """A stake, once held, is not shed by giving a character away."""
        for beating in self.beatings.values():
            beating.interested |= {self.owner(beating.loser), self.player.get(beating.victor)} - {None}

    def note_time(self, passed):
        if passed >= ANSWER_TIME:
            for scene in list(self.fights):
                self._forget_fight(scene)

    def note(self, action, actor, given, scene, beating):
        """`given` are the action's arguments; `scene` and `beating` are those that it concerned, if any."""
        if action not in AT_THE_DESK and (scene or "character" in given):
            for seat in self.seats:
                if seat[0] == actor and scene in (None, seat[1]):
                    self.seats[seat] = timezone.now()
        self._note_people(action, actor, given, scene)
        self._note_stakes(action, actor, given, scene)
        if beating:
            self._note_victory(action, actor, given, beating)
            self._note_bargain(action, actor, given, beating)

    def _note_people(self, action, actor, given, scene):
        match action:
            case members.change_role if given["role"] in ("head", "storyteller"):
                self.storytellers.add(given["member"].pk)
            case members.change_role | members.remove_member:
                self.storytellers.discard(given["member"].pk)
            case settings.set_death_policy if given["death_policy"] != self.policy:
                self.policy, self.accepted_ruling = given["death_policy"], {actor}
            case members.accept_policy:
                self.accepted_ruling.add(actor)
            case seats.take_seat | death.attend | death.kill_npc:
                self.seats[actor, scene] = timezone.now()
            case seats.leave_seat:
                del self.seats[actor, scene]
        if action is hand_over:
            character = given["character"].pk
            if self.player[character] not in (None, actor):
                self.taken_from[character] = self.player[character]
            self.player[character] = given["to"] and given["to"].pk
            if self.taken_from.get(character) == self.player[character]:
                self.taken_from.pop(character, None)
            for agreed in self.on_entering.values():
                agreed.pop(character, None)

    def _note_stakes(self, action, actor, given, scene):
        entered, fighting = self.on_entering[scene], self.in_fight[scene]
        own = [character for character, player in self.player.items() if player == actor]
        match action:
            case scenes.change_scene:
                self.standing[scene] = level = given["standing_stakes"] or 0
                entered.update({character: min(agreed, level) for character, agreed in entered.items()})
            case cast.enter_scene | cast.agree_to_stakes if given["character"].pk in own:
                entered[given["character"].pk] = self.standing[scene]
            case cast.leave_scene:
                entered.pop(given["character"].pk, None)
            case stakes.start_fight | stakes.change_stakes:
                if action is stakes.start_fight:
                    self._forget_fight(scene)
                level, raised = given["stakes"], given["stakes"] > self.fights[scene]
                fighting.update({character: min(agreed, level) for character, agreed in fighting.items()})
                fighting.update(dict.fromkeys(own if raised else (), level))
                self.fights[scene] = level
                (self.imposed.add if given["imposed"] else self.imposed.discard)(scene)
            case stakes.agree_to_stakes if given["character"].pk in own:
                fighting[given["character"].pk] = given["stakes"]
            case stakes.take_back_agreement:
                fighting[given["fighter"].character_id] -= 1
            case endings.end_fight:
                self._forget_fight(scene)

    def _forget_fight(self, scene):
        self.fights[scene] = 0
        self.in_fight[scene].clear()
        self.imposed.discard(scene)

    def _note_victory(self, action, actor, given, beating):
        match action:
            case victory.claim_victory:
                beating.claimant = given["claimant"].pk
            case victory.answer_claim if given["confirmed"]:
                beating.victor = beating.claimant
            case victory.declare_coup_de_grace:
                assert beating.victor, "A coup de grâce with no victor"
                assert self.player[beating.victor] in (None, actor), "A coup de grâce by somebody else"
                assert any(self.is_present(each, beating.scene) for each in self.storytellers), "No ST saw the blow"
                beating.coup_de_grace = True
            case death.declare_extreme_circumstance | death.kill_npc if given["reason"]:
                beating.extreme = actor in self.storytellers
            case death.accept_death:
                beating.asked_by = actor
            case death.take_back_acceptance:
                beating.asked_by = None
            case death.refuse_death:
                beating.barred = True

    def _note_bargain(self, action, actor, given, beating):
        if action in (compromise.pick_option, compromise.decline_offer, compromise.counter_offer):
            assert self.player[beating.loser] in (None, actor), "Somebody else answered for the loser"
        match action:
            case compromise.offer_compromise:
                beating.offer, beating.offered_by = given["options"], actor
                beating.unanswered_since, beating.just_declined = timezone.now(), False
            case compromise.counter_offer:
                beating.counter = given["option"]
            case compromise.pick_option:
                beating.picked, beating.barred, beating.unanswered_since = beating.offer[given["number"]], True, None
            case compromise.answer_counter if given["accepted"]:
                beating.picked, beating.barred, beating.unanswered_since = beating.counter, True, None
                beating.offered_by = actor
            case compromise.decline_offer:
                beating.unanswered_since, beating.just_declined = None, True
                if given["knowing_it_may_kill"] and actor == self.owner(beating.loser):
                    for option in beating.offer:
                        if self.unpickable[beating.loser].isdisjoint(option["injuries"]):
                            beating.knowingly_declined.update(option["injuries"])
            case compromise.send_back:
                beating.picked = None
