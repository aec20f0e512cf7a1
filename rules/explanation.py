"""How the rules talk back: the steps of a result, or a refusal."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Step:
    """One line of arithmetic. `rule` is its anchor in the rulebook."""

    text: str
    rule: str = ""


EXACT = Step("The storyteller set the amount, so no modifier applies", "override")


class Refused(Exception):
    """The rules, or the state of play, forbid what was asked. Nothing has changed.

    `field` names the input at fault, and `offers` what may be done instead, such as `coup_de_grace`.
    """

    def __init__(self, message: str, *, rule: str = "", field: str = "", offers: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.field = field
        self.offers = offers


def require_reason(reason: str) -> None:
    if not reason.strip():
        raise Refused("Give a reason.", field="reason")
