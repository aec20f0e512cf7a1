from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Size:
    """How much one campaign holds."""

    characters: int
    ledger: int  # entries on one sheet
    long_scene: int  # entries in its longest scene
    old_entries: int  # in its closed scenes
    history: int  # closed scenes, and as many old fights, defeats, deaths, rulings, notices and so on

    def times(self, factor: int) -> "Size":
        return Size(*(count * factor for count in astuple(self)))


GROWTH = 100
SMALL = Size(characters=50, ledger=50, long_scene=1_000, old_entries=9_000, history=50)  # fills each list's first page
LARGE = SMALL.times(GROWTH)
QUICK = Size(characters=2_000, ledger=5_000, long_scene=100_000, old_entries=5_000, history=200)
