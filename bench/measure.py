"""Times whole processes and compares their pictures."""

import re
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from bench import lancer

ROOT = lancer.ROOT
WORK = ROOT / "build" / "bench"
# A run this long is steady enough, and too slow to repeat.
LONG_RUN_SECONDS = 20


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Finding:
    subject: str
    measured: str
    target: str
    met: bool


def run_once(command: list[str], folder: Path = WORK) -> Cost:
    log = folder / "last-run.log"
    starter = [sys.executable, "-I", "-S", str(ROOT / "bench/timed.py")]
    with log.open("w") as output:
        result = subprocess.run(
            [*starter, *command], cwd=folder, stdout=subprocess.PIPE, stderr=output, check=False
        )
    if result.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed:\n{log.read_text()}")
    return Cost(*map(float, result.stdout.split()))


def logged_phases(folder: Path = WORK) -> dict[str, float]:
    """The seconds that `--stats` printed in the last run."""
    found = re.findall(r"(\w+) +([\d.]+) s\n", (folder / "last-run.log").read_text())
    return {phase: float(seconds) for phase, seconds in found}


def race(commands: list[list[str]], rounds: int) -> list[Cost]:
    """The median time and the peak memory of each. They take turns, to share any noise."""
    runs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, costs in zip(commands, runs, strict=True):
            if not costs or costs[0].seconds < LONG_RUN_SECONDS:
                costs.append(run_once(command))
    return [
        Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))
        for costs in runs
    ]


def percent_alike(first: Path, second: Path) -> float:
    """The share of pixels that are within 2 levels of 255."""
    heat_map = first.with_suffix(".diff.png")
    command = [str(lancer.PROGRAM), "diff", str(first), str(second), "-o", str(heat_map)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    counts = re.search(r"(\d+) of (\d+) pixels", result.stdout)
    if counts is None:
        raise SystemExit(result.stderr)
    return 100 * (1 - int(counts[1]) / int(counts[2]))
