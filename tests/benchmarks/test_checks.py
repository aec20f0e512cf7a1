import pytest

from benchmarks.figures import Figure, worst
from benchmarks.probes import Call, WrongResponse

PAGE = b"<h1>Vera</h1>" + b" " * 10_000
CALL = Call("/", {}, marks=("Vera",), size=len(PAGE))


@pytest.mark.parametrize(
    ("status", "body", "fault"),
    [(302, PAGE, "status 302"), (200, PAGE.replace(b"Vera", b"Oops"), "no 'Vera'"), (200, PAGE[:5000], "5000 bytes")],
)
def test_only_the_real_whole_response_is_timed(status, body, fault):
    CALL.check(200, PAGE)
    with pytest.raises(WrongResponse, match=fault):
        CALL.check(status, body)


def test_a_shared_row_is_its_worst_page():
    row = worst([Figure("quick", 1, 3), Figure("slow", 3.5, 3), Figure("fair", 2, 3)], "Others")
    assert (row.as_json(), row.is_met) == ({"name": "Others", "ratio": 3.5, "target": 3}, False)
