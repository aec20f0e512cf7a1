"""What is indexed. Nothing is, but what everyone who may see the row may read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    table: str
    columns: tuple[str, ...]
    campaign: str = "{row}.campaign_id"

    @property
    def index(self) -> str:
        return f"search_{self.table}"

    def text_of(self, row: str) -> str:
        return " || ' ' || ".join(f"{row}.{column}" for column in self.columns)

    def campaign_of(self, row: str) -> str:
        return self.campaign.format(row=row)


ENTRIES = Source("scenes_entry", ("text",), "(SELECT campaign_id FROM scenes_scene WHERE id = {row}.scene_id)")
SCENES = Source("scenes_scene", ("title", "place"))
CHARACTERS = Source("characters_character", ("name", "description"))
SOURCES = (ENTRIES, SCENES, CHARACTERS)
