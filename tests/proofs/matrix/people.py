"""Everyone who might knock, and the secrets that each may know."""

from enum import Flag, auto


class Who(Flag):
    STRANGER = auto()  # not signed in
    OUTSIDER = auto()  # in no campaign
    RIVAL = auto()  # another campaign's head storyteller
    REMOVED = auto()  # was a storyteller here, with a character in the scene
    ANN = auto()  # the player whose things the addresses name
    BOB = auto()  # another player, and her opponent
    NARRATOR = auto()
    ST = auto()


STRANGER, OUTSIDER, RIVAL, REMOVED, ANN, BOB, NARRATOR, ST = Who
NOBODY, ANYONE = Who(0), ~Who(0)
SIGNED_IN = ~STRANGER
PLAYERS, STAFF = ANN | BOB, NARRATOR | ST
MEMBERS = PLAYERS | STAFF

# Each word is written in one kind of place, and only these people may ever be shown it.
SECRETS = {
    "xxcampaign": MEMBERS,
    "xxpost": MEMBERS,
    "xxwhisper": ANN | ST,
    "xxsecretroll": ST,
    "xxunedited": ST,
    "xxhidden": STAFF,
    "xxnpcsheet": STAFF,
    "xxprivate": ANN | ST,
    "xxsheet": ANN | ST,
    "xxnotes": ANN | ST,
    "xxdraft": ANN | ST,
    "xxledger": ANN | ST,
    "xxappeal": ANN | ST,
    "xxstnotes": ST,
    "xxlore": ST,
    "xxreport": ST,
    "xxremoval": ST,
    "xxinvite": ST,
    "xxemail": ANN,
    "xxtoken": ANN,
    "xxwebhook": NOBODY,
    "xxrival": RIVAL,
}
# Ends every name and text. It would leave an attribute as well as a paragraph.
MARKUP = "\"'><x-x>"


def secrets_in(text):
    text = text.lower()
    return {word for word in SECRETS if word in text}


def leaks(who, text):
    return {word for word in secrets_in(text) if who not in SECRETS[word]}
