"""The targets of path mode."""

import re
import statistics
import subprocess
from collections.abc import Iterator

from bench.measure import WORK, Finding, run_once
from bench.paths import renders, scenes
from bench.paths.chart import write_chart
from bench.paths.error import block_difference
from bench.paths.race import Match, against_peers

CYCLES = ("Cycles (Debian)", "Cycles (bpy)")
OTHERS = ("OSPRay", "Mitsuba")


def _findings(name: str, matches: dict[str, Match]) -> Iterator[Finding]:
    for peer, match in matches.items():
        times = f"{match.our_seconds:.2f} s at {match.our_samples:.0f}, {match.their_seconds:.2f} s"
        yield Finding(
            f"{name}: speed over {peer}", f"{match.ratio:.1f}x ({times})", "1x", match.ratio >= 1
        )
        subject = f"{name}: means unlike those of {peer}"
        yield Finding(subject, f"{match.difference:.2%}", "3%", match.difference <= 0.03)
    memory = max(matches[peer].memory_ratio for peer in CYCLES)
    yield Finding(f"{name}: memory over Cycles's", f"{memory:.2f}x", "1x", memory <= 1)


def paths(_rounds: int) -> Iterator[Finding]:
    results = {}
    for name in scenes.ALL:
        results[name] = against_peers(name)
        yield from _findings(name, results[name])
    for label, peers, least in (("Cycles", CYCLES, 3), ("of the others", OTHERS, 1.5)):
        mean = statistics.geometric_mean(
            min(matches[peer].ratio for peer in peers) for matches in results.values()
        )
        yield Finding(
            f"mean speed over the faster {label}", f"{mean:.1f}x", f"{least}x", mean >= least
        )
    whole = min(
        match.their_seconds / match.our_process_seconds
        for match in (results["cornell"][peer] for peer in CYCLES)
    )
    yield Finding("cornell: whole process over Cycles", f"{whole:.1f}x", "3x", whole >= 3)
    ratios = {name: {p: m.ratio for p, m in matches.items()} for name, matches in results.items()}
    write_chart(WORK / "paths.svg", ratios)


def _shares(command: list[str], *patterns: str) -> list[float]:
    """The percent of the time in the libraries or functions that each pattern finds."""
    run_once(["perf", "record", "-o", "perf.data", *command])
    report = ["perf", "report", "-i", str(WORK / "perf.data"), "--stdio", "--sort", "dso,symbol"]
    lines = subprocess.check_output(report, text=True, stderr=subprocess.DEVNULL)
    return [sum(map(float, re.findall(rf"([\d.]+)% .*{each}", lines))) for each in patterns]


def embree(_rounds: int) -> Iterator[Finding]:
    """How much of the time is tracing, and how much of the speed is AVX-512's."""
    for name in scenes.ALL:
        samples = renders.prepare(name).samples
        command = renders.lancer_command(name, samples, "-o", "embree.pfm")
        theirs, ours = _shares(command, "libembree", r"render::N_\w+::run\b")
        yield Finding(f"{name}: time inside Embree", f"{theirs:.1f}%", "none", True)
        yield Finding(f"{name}: time in our own tracing", f"{ours:.0f}%", "none", True)
        best, avx2 = (renders.by_lancer(name, samples, *cpu) for cpu in ((), ("--cpu=avx2",)))
        is_alike = block_difference(avx2, best) < 0.01
        times = (
            f"{avx2.seconds / best.seconds:.2f}x ({avx2.seconds:.2f} s and {best.seconds:.2f} s)"
        )
        yield Finding(f"{name}: time with only AVX2", times, "none", is_alike)


ENTRIES = {"paths": paths, "embree": embree}
