"""Runs the benchmarks, and exits with 1 if a target is missed."""

import argparse
import os
import shutil
import sys

from bench import lancer, openscad, povray, scaling, viewer
from bench.entries import ENTRIES
from bench.measure import WORK


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("names", nargs="*", choices=list(ENTRIES), help="all if none is named")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each command")
    arguments = parser.parse_args()
    names = arguments.names or list(ENTRIES)
    needs = (
        {"paths": "blender", "embree": "perf"}
        | {
            "viewer": str(viewer.PROGRAM),
        }
        | dict.fromkeys(["growth", "loading"], str(lancer.PROGRAM))
        | dict.fromkeys(scaling.ENTRIES, "mpirun")
        | dict.fromkeys(openscad.ENTRIES, openscad.PROGRAM)
    )
    for peer in {needs.get(name, povray.PROGRAM) for name in names}:
        if shutil.which(peer) is None:
            sys.exit(f"The benchmarks need {peer} on the PATH: see docs/benchmarks.md")

    WORK.mkdir(parents=True, exist_ok=True)
    print(f"Whole processes on {os.process_cpu_count()} cores. Scenes and pictures are in {WORK}")
    all_met = True
    for name in names:
        for finding in ENTRIES[name](arguments.rounds):
            verdict = "met" if finding.met else "MISSED"
            row = f"{finding.subject:50}{finding.measured:34}target {finding.target:9}{verdict}"
            print(row, flush=True)
            all_met &= finding.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
