"""Path mode against Cycles: the time that each takes to reach the same error."""

import array
import json
import math
import statistics
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from bench import cornell, lancer
from bench.measure import WORK, race

BLENDER = "blender"
CYCLES_SAMPLES = 64

type Values = array.array[float]


@dataclass(frozen=True)
class Estimate:
    """Two renders that differ only in their seed."""

    samples: int
    seconds: float
    first: Values
    second: Values


@dataclass(frozen=True)
class Outcome:
    ours: Estimate
    theirs: Estimate
    error_ratio: float  # Ours over theirs.
    worst_block: float  # The largest relative difference between the means of an 8 x 8 grid.


def _read_pfm(path: Path) -> Values:
    _, _, scale, data = path.read_bytes().split(b"\n", 3)
    values = array.array("f", data)
    if (float(scale) < 0) != (sys.byteorder == "little"):
        values.byteswap()
    return values


def _cycles(parts: list[cornell.Part]) -> Estimate:
    outputs = [f"cornell-cycles-{seed}.pfm" for seed in range(2)]
    job = {
        "parts": [asdict(part) for part in parts],
        "eye": cornell.EYE,
        "target": cornell.TARGET,
        "field_of_view": cornell.FIELD_OF_VIEW,
        "side": cornell.SIDE,
        "bounces": cornell.BOUNCES,
        "samples": CYCLES_SAMPLES,
        "outputs": outputs,
        "times": "cornell-cycles-times.json",
    }
    (WORK / "cornell-cycles.json").write_text(json.dumps(job))
    script = str(Path(__file__).with_name("cycles_script.py"))
    options = ["--background", "--factory-startup", "--python-exit-code", "1"]
    race([[BLENDER, *options, "--python", script, "--", "cornell-cycles.json"]], 1)
    seconds = min(json.loads((WORK / "cornell-cycles-times.json").read_text()))
    return Estimate(CYCLES_SAMPLES, seconds, *(_read_pfm(WORK / name) for name in outputs))


def _lancer(command: list[str], samples: int) -> Estimate:
    outputs = [f"cornell-{seed}.pfm" for seed in range(2)]
    options = [*command, "--samples", str(samples), "--no-denoise", "--filter", "box"]
    costs = race([[*options, "--seed", str(i), "-o", name] for i, name in enumerate(outputs)], 1)
    seconds = min(cost.seconds for cost in costs)
    return Estimate(samples, seconds, *(_read_pfm(WORK / name) for name in outputs))


def _relative_error(estimate: Estimate, levels: list[float]) -> float:
    """The relative mean squared error, from half the squared difference of two renders."""
    return statistics.fmean(
        (a - b) ** 2 / 2 / (level**2 + 0.01)
        for a, b, level in zip(estimate.first, estimate.second, levels, strict=True)
    )


def _block_means(estimate: Estimate) -> list[float]:
    sums = [0.0] * 64
    for index, (a, b) in enumerate(zip(estimate.first, estimate.second, strict=True)):
        y, x = divmod(index // 3, cornell.SIDE)
        sums[y * 8 // cornell.SIDE * 8 + x * 8 // cornell.SIDE] += a + b
    return sums


def compare() -> Outcome:
    parts = cornell.write_parts(WORK)
    theirs = _cycles(parts)
    command = lancer.prepare_cornell(parts, WORK / "cornell.scn")
    ours = _lancer(command, CYCLES_SAMPLES)
    renders = (ours.first, ours.second, theirs.first, theirs.second)
    levels = [sum(values) / 4 for values in zip(*renders, strict=True)]
    target = _relative_error(theirs, levels)
    blocks = zip(_block_means(ours), _block_means(theirs), strict=True)
    worst_block = max(abs(a / b - 1) for a, b in blocks)

    # The count is first guessed from the error, then raised until the error is really reached.
    samples = math.ceil(CYCLES_SAMPLES * _relative_error(ours, levels) / target)
    while True:
        ours = _lancer(command, samples)
        error_ratio = _relative_error(ours, levels) / target
        if error_ratio <= 1:
            return Outcome(ours, theirs, error_ratio, worst_block)
        samples = math.ceil(samples * error_ratio)
