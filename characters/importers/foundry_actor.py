"""The fields of a Foundry wod5e actor that are worth reading, under their old names as well as their new."""

from pydantic import AliasChoices, AliasPath, Field

from characters.importers.documents import Count, Html, Keyword, Part, Signed, Text

# Foundry 9 and older call it `data`.
SYSTEM = AliasChoices("system", "data")


class Bonus(Part):
    source: Text = ""


class Rating(Part):
    value: Count = 0
    bonuses: list[Bonus] = []


class Boxes(Part):
    """A track's `value` is derived, and can be fractional or stale."""

    max: Count = 0
    superficial: Count = 0
    aggravated: Count = 0


class Experience(Part):
    value: Signed = 0
    max: Signed = 0


class Headers(Part):
    concept: Text = ""
    predator: Text = ""
    generation: Text = ""
    sire: Text = ""
    domitor: Text = ""
    chronicle: Text = ""
    ambition: Text = ""
    desire: Text = ""
    touchstones: Html = ""
    tenets: Html = ""


class Humanity(Part):
    value: Count | None = None
    stains: Count = 0


class System(Part):
    attributes: dict[Text, Rating] = Field({}, validation_alias=AliasChoices("attributes", "abilities"))
    skills: dict[Text, Rating] = {}
    disciplines: dict[Text, Rating] = {}
    standarddicepools: dict[Text, Rating] = {}
    exceptionaldicepools: dict[Text, Rating] = {}
    spc_type: Keyword = Field("mortal", validation_alias="spcType")
    headers: Headers = Headers()
    clan_name: Text = Field("", validation_alias=AliasPath("clan", "value"))
    humanity: Humanity = Humanity()
    hunger: Rating | None = None
    potency: Count | None = Field(None, validation_alias=AliasPath("blood", "potency"))
    health: Boxes = Boxes()
    willpower: Boxes = Boxes()
    exp: Experience = Experience()
    experiences: list[Experience] = []
    appearance: Html = ""
    biography: Html = ""
    equipment: Html = ""
    notes: Html = ""
    privatenotes: Html = ""


class ItemSystem(Part):
    discipline: Text = ""
    level: Count = 1
    featuretype: Keyword = ""
    boontype: Text = ""
    points: Signed = 0
    skill: Text = ""
    weaponvalue: Signed = 0
    armorvalue: Count = 0


class Item(Part):
    name: Text = ""
    type: Keyword = ""
    system: ItemSystem = Field(ItemSystem(), validation_alias=SYSTEM)


class Actor(Part):
    name: Text = ""
    type: Keyword
    system: System = Field(validation_alias=SYSTEM)
    items: list[Item] = []

    def item_named(self, kind: str) -> str:
        return next((item.name for item in self.items if item.type == kind), "")
