"""The expectations. Each walk plays a piece of the story, and stops to say who may use which address just then.

A new route fails the matrix until a walk names it.
"""

from tests.proofs.matrix.cases import At
from tests.proofs.matrix.walks import campaign, characters, defeats, field, fights, scenes, site

WALKS = {
    name: walk
    for module in (site, campaign, characters, scenes, fights, defeats, field)
    for name, walk in vars(module).items()
    if getattr(walk, "__module__", "") == module.__name__ and not name.startswith("_")
}


def cases_of(world, walk):
    for cases in WALKS[walk](world, world.table, At(**world.ids)):
        yield from cases
