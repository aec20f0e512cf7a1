from dataclasses import replace

import pytest

from rules.death import Approver, Case, Cause, Player, judge

TWO_INJURIES = frozenset({frozenset({"muted"}), frozenset({"one_arm"})})
LAWFUL = Case(
    cause=Cause(coup_de_grace=True, down_at_kill_stakes=True, helpless=True),
    approver=Approver(is_storyteller=True, present=True, has_stake=False, another_has_none=True),
    player=Player(accepted_policy="consent", agreed_to_kill_stakes=True, knowingly_declined=TWO_INJURIES),
    policy="consent",
)
NEVER_AGREED = {"agreed_to_kill_stakes": False, "knowingly_declined": frozenset()}
BY_RULING = {"policy": "storyteller", "player": NEVER_AGREED | {"accepted_policy": "storyteller"}}


def unmet(changes):
    fields = {key: replace(getattr(LAWFUL, key), **to) if isinstance(to, dict) else to for key, to in changes.items()}
    return [check.key for check in judge(replace(LAWFUL, **fields)) if not check.met]


ALLOWED = {
    "a coup de grâce after two injuries were declined": {},
    "mortal wounds": {"cause": Cause(faces_death=True)},
    "an extreme circumstance": {"cause": Cause(extreme_circumstance="Ground zero")},
    "the player asks, having agreed to nothing else": {"cause": Cause(player_asks=True), "player": NEVER_AGREED},
    "the player asks at harmless stakes": {"cause": Cause(player_asks=True), "player": {"harmless_stakes": True}},
    "every ST has a stake": {"approver": {"has_stake": True, "another_has_none": False}},
    "an NPC, with an offer unanswered": {"player": None, "offer_unanswered": True},
    "an ST's ruling under that policy": BY_RULING,
}
FORBIDDEN = {
    "no cause": ({"cause": Cause()}, "cause"),
    "no coup de grâce declared": ({"cause": {"coup_de_grace": False}}, "cause"),
    "not down at kill stakes": ({"cause": {"down_at_kill_stakes": False}}, "cause"),
    "merely unconscious": ({"cause": {"helpless": False}}, "cause"),
    "an extreme circumstance with no reason": ({"cause": Cause(extreme_circumstance=" ")}, "cause"),
    "death is barred": ({"barred": True}, "cause"),
    "death is barred, though the player asks": ({"barred": True, "cause": {"player_asks": True}}, "cause"),
    "an NPC with no cause": ({"player": None, "cause": Cause()}, "cause"),
    "not a storyteller": ({"approver": {"is_storyteller": False}}, "presence"),
    "not present": ({"approver": {"present": False}}, "presence"),
    "an NPC with no ST present": ({"player": None, "approver": {"present": False}}, "presence"),
    "the ST has a stake": ({"approver": {"has_stake": True}}, "stake"),
    "never agreed to kill stakes": ({"player": {"agreed_to_kill_stakes": False}}, "policy"),
    "never offered anything": ({"player": {"knowingly_declined": frozenset()}}, "policy"),
    "offered one injury": ({"player": {"knowingly_declined": frozenset({frozenset({"muted"})})}}, "policy"),
    "offered one injury, or terms": (
        {"player": {"knowingly_declined": frozenset({frozenset({"muted"}), frozenset()})}},
        "policy",
    ),
    "an offer is unanswered": ({"offer_unanswered": True}, "policy"),
    "mortal wounds without consent": ({"cause": Cause(faces_death=True), "player": NEVER_AGREED}, "policy"),
    "a ruling while an offer is unanswered": (BY_RULING | {"offer_unanswered": True}, "policy"),
    "a ruling under a policy not yet accepted": ({"policy": "storyteller", "player": NEVER_AGREED}, "policy"),
    "a ruling after the policy was softened": (BY_RULING | {"policy": "consent"}, "policy"),
    "a ruling at no lasting harm": (BY_RULING | {"player": BY_RULING["player"] | {"harmless_stakes": True}}, "policy"),
}


@pytest.mark.parametrize("name", ALLOWED)
def test_death_may_be_approved(name):
    assert unmet(ALLOWED[name]) == []


@pytest.mark.parametrize("name", FORBIDDEN)
def test_death_fails_on_exactly_this_point(name):
    changes, point = FORBIDDEN[name]
    assert unmet(changes) == [point]
