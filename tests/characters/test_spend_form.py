import pytest

from tests.table import lay_table


@pytest.mark.parametrize(("ruleset", "needed"), [("crossover", True), ("v5", False)])
def test_the_cost_says_beforehand_that_it_is_needed_where_the_game_has_no_usual_ones(db, visit, ruleset, needed):
    table = lay_table(ruleset)
    page = visit(table.ann).get(f"{table.vera.get_absolute_url()}experience/spend/")
    assert (page.context["form"].fields["cost"].required, "Required: this game" in page.text) == (needed, needed)
