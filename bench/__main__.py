"""Runs the benchmarks, and exits with 1 if a target is missed."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator

from bench import lancer, openscad, povray, scaling, viewer
from bench.entries import ENTRIES
from bench.measure import WORK, Finding
from bench.paths import entries as paths
from bench.paths.peer import PYTHON
from bench.release import entries as release
from bench.release import shots
from bench.tables import Options, Table

TABLES = paths.ENTRIES | release.ENTRIES | shots.ENTRIES


def _parse() -> tuple[list[str], list[str], Options]:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    choices = [*TABLES, *ENTRIES]
    parser.add_argument("names", nargs="*", choices=choices, help="all if none is named")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each command")
    parser.add_argument("--rows", nargs="+", default=[], help="only these rows of the tables")
    parser.add_argument("--scale", type=float, default=1, help="of the tables' pictures")
    arguments = parser.parse_args()
    if arguments.rounds < 1 or arguments.scale <= 0:
        parser.error("--rounds and --scale must be above 0")
    names = arguments.names or choices
    if arguments.rows:
        known = {row: None for name in names if name in TABLES for row in TABLES[name].rows}
        if unknown := [row for row in arguments.rows if row not in known]:
            parser.error(f"there is no row {unknown[0]}; these entries have {list(known)}")
        names = [n for n in names if n in TABLES and set(TABLES[n].rows) & set(arguments.rows)]
    return names, arguments.rows, Options(arguments.rounds, arguments.scale)


def _require_programs(names: list[str]) -> None:
    needs = (
        dict.fromkeys(paths.ENTRIES, str(PYTHON))
        | dict.fromkeys(["viewer", "release-viewer"], viewer.PROGRAM)
        | dict.fromkeys(["growth", "loading"], str(lancer.PROGRAM))
        | dict.fromkeys(scaling.ENTRIES, "mpirun")
        | dict.fromkeys([*openscad.ENTRIES, "release", "shots"], openscad.PROGRAM)
    )
    for program in {str(lancer.PROGRAM), *(needs.get(name, povray.PROGRAM) for name in names)}:
        if shutil.which(program) is None:
            sys.exit(f"The benchmarks need {program}: see docs/benchmarks.md")


def _run(name: str, rows: list[str], options: Options) -> Iterator[Finding | Table]:
    if name not in TABLES:
        return ENTRIES[name](options.rounds)
    entry = TABLES[name]
    return entry.run([row for row in entry.rows if row in rows or not rows], options)


def main() -> int:
    names, rows, options = _parse()
    _require_programs(names)
    WORK.mkdir(parents=True, exist_ok=True)
    print(f"{lancer.PROGRAM} on {os.process_cpu_count()} cores. Scenes and pictures are in {WORK}")
    all_met = True
    for name in names:
        for result in _run(name, rows, options):
            if isinstance(result, Table):
                print(f"\n{result.markdown()}", flush=True)
                continue
            verdict = "met" if result.met else "MISSED"
            row = f"{result.subject:49} {result.measured:33} target {result.target:9}{verdict}"
            print(row, flush=True)
            all_met &= result.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
