import pytest

from pages.rates import limit
from rules.explanation import Refused


def test_a_limit_stops_one_person_at_one_thing_for_a_while(time_machine):
    time_machine.move_to("2027-01-01", tick=False)
    for name, who in [("knock", 1), ("knock", 1), ("knock", 2), ("ring", 1)]:
        limit(name, who, "2/minute")
    time_machine.shift(20)
    with pytest.raises(Refused, match=r"2 per minute\. Try again in 40 s"):
        limit("knock", 1, "2/minute")
    time_machine.shift(41)
    limit("knock", 1, "2/minute")
