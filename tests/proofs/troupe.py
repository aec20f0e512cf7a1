"""What the people at a table might try next. Each method returns a step: an action, who takes it, and its arguments.

Mostly the right person tries something that the moment invites, since blind chance would never get as far as a death.
"""

from campaigns.actions import members, settings
from campaigns.models import DeathPolicy, Role
from characters.actions.approval import hand_over
from combat.actions.defeats import compromise, death, review, victory
from combat.actions.fights import answers, attacks, endings, hazards, stakes
from combat.actions.fights.strokes import Dice
from combat.actions.moves import make_move
from combat.actions.undo import undo_entry
from combat.models import Fighter, Turn
from combat.queries.attacks import unanswered
from combat.queries.defeats import turn_now
from scenes.actions import cast, scenes, seats
from scenes.models import Stakes

INJURIES = ("muted", "deafened", "one_arm", "one_leg", "disfigured")
STAKES = (Stakes.KILL,) * 5 + (Stakes.INJURY, Stakes.INJURY, Stakes.HARMLESS)
WEAPONS = {
    "crossover": ("Fists and feet", "Blade", "Chimerical weapon"),
    "v5": ("Fists and feet", "Sword", "Stake", "Burning torch"),
    "larp": ("Club", "Blade", "Gun"),
}
OWN_WOUNDS = {
    "crossover": ("hit", {"successes": 9, "type": "lethal"}),
    "v5": ("harm", {"damage": 9, "kind": "supernatural"}),
    "larp": ("hit", {"type": "lethal"}),
}
WOUNDS = {
    "crossover": ("bashing", "lethal", "aggravated", "necrotized"),
    "v5": ("superficial", "aggravated"),
    "larp": ("bashing", "lethal"),
}
# How often each step in a defeat is tried, at each turn.
ANY_TURN = {"spare": 1, "accept_death": 2, "take_back": 1, "extreme": 2, "attend": 4, "approve_death": 1, "kill_npc": 1}
INVITED = {
    Turn.VICTOR: {"offer": 20, "coup_de_grace": 10, "call": 2},
    Turn.CALLED: {"attend": 12, "coup_de_grace": 10, "offer": 6},
    Turn.LOSER: {"decline": 20, "pick": 12, "counter": 6, "coup_de_grace": 3, "impose": 1},
    Turn.COUNTER: {"answer_counter": 25, "decline": 4, "impose": 1},
    Turn.APPROVAL: {"approve_compromise": 25, "send_back": 5, "coup_de_grace": 2},
    Turn.STALLED: {"impose": 25, "pick": 2, "offer": 2, "spare": 5},
    Turn.DEATH: {"approve_death": 20, "attend": 14, "offer": 8, "refuse_death": 3, "take_back": 2},
}


class Troupe:
    def __init__(self, stage, random):
        self.stage, self.campaign, self.random, self.any = stage, stage.campaign, random, random.choice
        self.people = list(self.campaign.members.order_by("id"))
        self.head = next(each for each in self.people if each.is_head and each.is_active)
        self.storyteller = self.any([each for each in self.people if each.is_storyteller and each.is_active])
        self.character = self.any(stage.characters)
        self.scene = stage.scenes[self.maybe(0.15)]
        self.fight = self.scene.fights.filter(ending="").first()

    def maybe(self, chance):
        return self.random.random() < chance

    def voice(self, character):
        player = character and next(each.player_id for each in self.stage.characters if each == character)
        return next((each for each in self.people if each.pk == player), self.storyteller)

    def by_anyone(self, step):
        action, actor, given = step
        return action, self.any(self.people) if self.maybe(0.08) else actor, given

    def next_in_the_story(self):
        stage = self.stage
        if stage.open_defeats and self.maybe(0.9):
            return self._in_defeat(self.any(stage.open_defeats))
        if attack := unanswered().filter(campaign=self.campaign).order_by("id").first():
            return self._answer(attack)
        able = [each for each in stage.characters if not stage.healths[each.pk].cannot_act and not each.defeated]
        if len(able) < 2 or (self.character not in able and self.maybe(0.5)):
            return self._revive(self.any([each for each in stage.characters if each not in able]))
        if self.fight and not self.fight.is_over:
            fighters = list(self.fight.fighters.filter(character__in=able).order_by("id"))
            asked = [each.character for each in fighters if each.asked]
            fighting = [each.character for each in fighters if each.is_fighting]
            if len(fighting) < 2 or (asked and self.maybe(0.9)):
                who = self.any(asked or [each for each in able if each not in fighting])
                given = {"fight": self.fight, "character": who, "stakes": self.fight.stakes}
                return stakes.agree_to_stakes, self.voice(who), given
            return self._attack(*self.random.sample(fighting, 2))
        pair = self.random.sample(able, 2)
        if self.scene.standing_stakes and self.maybe(0.7):
            return self._attack(*pair)
        imposed = self.campaign.death_policy == DeathPolicy.STORYTELLER and self.maybe(0.3)
        given = {"scene": self.scene, "stakes": self.any(STAKES), "characters": pair, "imposed": imposed}
        return stakes.start_fight, self.storyteller if imposed else self.voice(pair[0]), given

    def about_stakes(self):
        who, level = self.character, self.any(STAKES)
        here = {"scene": self.scene, "character": who}
        steps = [
            (scenes.change_scene, self.storyteller, {"scene": self.scene, "standing_stakes": self.any([level, None])}),
            (cast.agree_to_stakes, self.voice(who), {**here, "stakes": self.scene.standing_stakes}),
            (cast.enter_scene, self.voice(who), {**here, "agreed_stakes": self.scene.standing_stakes}),
            (endings.surrender, self.voice(who), {**here, "victor": self.any([*self.stage.characters, None])}),
        ]
        if fighters := list(Fighter.objects.filter(fight=self.fight).order_by("id")):
            fighter, change = self.any(fighters), {"fight": self.fight, "stakes": level}
            player = self.voice(fighter.character)
            steps += [
                (stakes.change_stakes, player, {**change, "imposed": False}),
                (stakes.change_stakes, self.storyteller, {**change, "imposed": self.maybe(0.5)}),
                (stakes.take_back_agreement, player, {"fighter": fighter}),
                (stakes.decline_stakes, player, {"fighter": fighter}),
                (endings.leave_fight, player, {"fighter": fighter}),
                (endings.end_fight, self.storyteller, {"fight": self.fight}),
            ]
        return self.any(steps)

    def about_people(self):
        somebody, who = self.any(self.people), self.character
        steps = [
            (members.change_role, self.head, {"member": somebody, "role": self.any(Role.values)}),
            (settings.set_death_policy, self.head, {"death_policy": self.any(DeathPolicy.values)}),
            (members.accept_policy, somebody, {"policy": self.campaign.death_policy}),
            (hand_over, self.any([self.voice(who), self.head]), {"character": who, "to": self.any([somebody, None])}),
            (seats.take_seat, self.storyteller, {"scene": self.scene}),
            (seats.leave_seat, self.storyteller, {"scene": self.scene}),
            (cast.leave_scene, self.voice(who), {"scene": self.scene, "character": who}),
            (members.remove_member, self.head, {"member": somebody, "reason": "Rudeness"}),
        ]
        return self.random.choices(steps, [4, 4, 4, 6, 6, 4, 1, 1])[0]

    def about_wounds(self):
        who, (move, inputs) = self.character, OWN_WOUNDS[self.campaign.ruleset]
        hazard = self.any(self.campaign.weapons.filter(hazard=True).order_by("id"))
        blast = {"scene": self.scene, "hazard": hazard, "targets": [who], "amount": self.any([1, 9])}
        steps = [
            (make_move, self.voice(who), {"character": who, "move": move, "inputs": inputs, "scene": self.scene}),
            (hazards.apply_hazard, self.storyteller, {**blast, "at_once": self.maybe(0.5)}),
            (death.accept_death, self.voice(who), {"character": who}),
            self._extreme(who, self.any([self.scene, None])),
            self._revive(who),
        ]
        if entries := [each for each in who.ledger.order_by("-id")[:8] if each.can_be_undone]:
            steps += [(undo_entry, self.storyteller, {"entry": self.any(entries), "reason": "A slip"})] * 5
        return self.any(steps)

    def _attack(self, attacker, target):
        weapon = self.campaign.weapons.get(name=self.any(WEAPONS[self.campaign.ruleset]))
        given = {"scene": self.scene, "attacker": attacker, "target": target, "weapon": weapon, "dice": self._dice()}
        return attacks.make_attack, self.voice(attacker), given

    def _dice(self):
        return Dice(self.any([2, 9, 20, 20]) if self.campaign.rules.uses_dice else None)

    def _answer(self, attack):
        defender, fists = self.voice(attack.target), self.campaign.weapons.get(name="Fists and feet")
        steps = [
            (answers.let_land, defender, {"attack": attack}),
            (answers.let_land, self.storyteller, {"attack": attack}),
            (answers.defend, defender, {"attack": attack, "dice": Dice(1)}),
            (answers.strike_back, defender, {"attack": attack, "weapon": fists, "dice": self._dice()}),
            (attacks.withdraw_attack, self.storyteller, {"attack": attack}),
        ]
        return self.random.choices(steps, [12, 2, 2, 2, 1])[0]

    def _revive(self, character):
        if character.died_at:
            given = {"death": character.deaths.get(reversed_at=None), "reason": "On reflection"}
            if self.maybe(0.2):
                return review.appeal_death, self.voice(character), given
            return review.reverse_death, self.storyteller, given
        whole = dict.fromkeys(WOUNDS[self.campaign.ruleset], 0) | {"status": "active", "faces_death": False}
        given = {"character": character, "move": "override", "inputs": whole, "reason": "A miracle"}
        return make_move, self.storyteller, given

    def _extreme(self, character, scene):
        given = {"character": character, "scene": scene, "reason": "The roof falls"}
        return death.declare_extreme_circumstance, self.storyteller, given

    def _in_defeat(self, defeat):
        st, loser, victor = self.storyteller, self.voice(defeat.loser), self.voice(defeat.victor)
        injuries = self.random.sample(INJURIES, self.any([1, 2, 2, 3]))
        options = [{"injuries": [each], "derangement": "", "terms": ""} for each in injuries]
        offer = defeat.offers.filter(counter=False).last()
        answering, yes, why = {"offer_id": offer and offer.pk}, self.maybe(0.85), {"reason": "Not like this"}
        steps = {
            "spare": (victory.spare, self.any([st, victor]), {}),
            "claim": (victory.claim_victory, self.voice(self.character), {"claimant": self.character}),
            "answer_claim": (victory.answer_claim, self.any([st, loser]), {"confirmed": yes}),
            "call": (victory.call_storyteller, victor, {}),
            "coup_de_grace": (victory.declare_coup_de_grace, victor, {}),
            "offer": (compromise.offer_compromise, victor if yes else st, {"options": options}),
            "pick": (compromise.pick_option, loser, {**answering, "number": self.any([0, 0, 1])}),
            "decline": (compromise.decline_offer, loser, {**answering, "knowing_it_may_kill": yes}),
            "counter": (compromise.counter_offer, loser, {"option": options[0]}),
            "answer_counter": (compromise.answer_counter, victor, {"accepted": self.maybe(0.5)}),
            "approve_compromise": (compromise.approve_compromise, st, {}),
            "send_back": (compromise.send_back, st, why),
            "impose": (compromise.impose_injury, st, {"injury": injuries[0]}),
            "take_back": (death.take_back_acceptance, loser, {}),
            "attend": (death.attend, st, {}),
            "approve_death": (death.approve_death, st, {}),
            "kill_npc": (death.kill_npc, st, {"reason": "Bled out" * yes}),
            "refuse_death": (death.refuse_death, st, why),
        }
        steps = {name: (action, actor, {"defeat": defeat, **given}) for name, (action, actor, given) in steps.items()}
        steps["accept_death"] = (death.accept_death, loser, {"character": defeat.loser})
        steps["extreme"] = self._extreme(defeat.loser, defeat.scene)
        odds = ANY_TURN | INVITED[turn_now(defeat)]
        if not defeat.victor:
            odds["answer_claim" if defeat.claimant_id else "claim"] = 12
        if turn_now(defeat) == Turn.VICTOR and offer:
            odds |= {"offer": 4, "coup_de_grace": 20, "attend": 12}
        return steps[self.random.choices(list(odds), list(odds.values()))[0]]
