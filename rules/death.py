"""Whether a death may be approved. Nothing makes a character dead without asking here."""

from dataclasses import dataclass

CONSENT = "consent"
STORYTELLER = "storyteller"


@dataclass(frozen=True, slots=True, kw_only=True)
class Cause:
    coup_de_grace: bool = False  # the victor declared one
    down_at_kill_stakes: bool = False
    helpless: bool = False
    faces_death: bool = False
    extreme_circumstance: str = ""  # an ST's reason
    player_asks: bool = False

    @property
    def grounds(self) -> str:
        """The cause that stands, if any."""
        if self.coup_de_grace and self.down_at_kill_stakes and self.helpless:
            return "coup_de_grace"
        if self.extreme_circumstance.strip():
            return "extreme"
        if self.faces_death:
            return "wounds"
        return "asked" if self.player_asks else ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Approver:
    is_storyteller: bool
    present: bool  # seated in this scene, and has acted there within the presence window
    has_stake: bool
    another_has_none: bool  # some other ST of the campaign has no stake


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """The loser's player."""

    accepted_policy: str
    harmless_stakes: bool = False
    agreed_to_kill_stakes: bool = False
    # The table's injuries in each option that they could have picked, and declined knowing that it might kill.
    knowingly_declined: frozenset[frozenset[str]] = frozenset()


@dataclass(frozen=True, slots=True, kw_only=True)
class Case:
    cause: Cause
    approver: Approver
    player: Player | None  # none for an NPC that is nobody's
    policy: str
    barred: bool = False  # a compromise was picked, or an ST refused this death
    offer_unanswered: bool = False


@dataclass(frozen=True, slots=True)
class Check:
    key: str
    met: bool
    text: str


def binding_policy(policy: str, accepted: str) -> str:
    """A harsher policy binds a player only once they have accepted it."""
    return STORYTELLER if policy == accepted == STORYTELLER else CONSENT


def judge(case: Case) -> tuple[Check, ...]:
    """A death may be approved only if every check is met."""
    return (
        _check("cause", _against_cause(case), "There is cause for a death."),
        _check("presence", _against_presence(case.approver), "You are a storyteller, and present in the scene."),
        _check("stake", _against_stake(case.approver), "You have no stake in it, or no storyteller is without one."),
        _check("policy", _against_policy(case), "The death policy allows it."),
    )


def _check(key: str, objection: str, otherwise: str) -> Check:
    return Check(key, not objection, objection or otherwise)


def _against_cause(case: Case) -> str:
    if case.barred:
        return "Death is barred from this defeat."
    if not case.cause.grounds:
        return "A death needs a coup de grâce at kill stakes, mortal wounds, an extreme circumstance or consent."
    return ""


def _against_presence(approver: Approver) -> str:
    if not approver.is_storyteller:
        return "Only a storyteller can approve a death."
    if not approver.present:
        return "You are not present. Take your seat in the scene, or confirm that you are still here."
    return ""


def _against_stake(approver: Approver) -> str:
    if approver.has_stake and approver.another_has_none:
        return "You play one of these characters, so another storyteller must rule."
    return ""


def _against_policy(case: Case) -> str:
    player = case.player
    if player is None or case.cause.player_asks:
        return ""
    if case.offer_unanswered:
        return "An offer is unanswered, and silence never leads to death."
    if player.harmless_stakes:
        return "The stakes were no lasting harm, so the player would have to accept the death."
    if binding_policy(case.policy, player.accepted_policy) == STORYTELLER:
        return ""
    if not player.agreed_to_kill_stakes:
        return "The player never agreed to kill stakes, and has not accepted the death."
    if len(player.knowingly_declined - {frozenset()}) < 2:
        return "The player must first be offered two different injuries that they could pick, and decline them."
    return ""
