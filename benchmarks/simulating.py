"""How fast `nightledger simulate` runs the rules' own test cases, its start included."""

import json
import subprocess
import time
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.probes import WrongResponse
from benchmarks.servers import NIGHTLEDGER

CASES = Path(__file__).parent.parent / "tests/rules/cases/rules.jsonl"
STEPS = 60_000
TARGET = 20_000


def measure() -> Figure:
    cases = [json.loads(line) for line in CASES.read_text().splitlines()]
    for case in cases:
        for step in case["steps"]:
            step.pop("expect", None)
    steps = sum(len(case["steps"]) for case in cases)
    laps = STEPS // steps
    scenarios = "".join(f"{json.dumps(case)}\n" for case in cases) * laps
    started = time.perf_counter()
    output = subprocess.run([NIGHTLEDGER, "simulate"], input=scenarios, capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - started
    if sum(len(json.loads(line).get("states", ())) for line in output.stdout.splitlines()) != steps * laps:
        raise WrongResponse("simulate did not answer every step")
    return Figure("simulate", steps * laps / seconds, TARGET, "steps/s", at_least=True)
