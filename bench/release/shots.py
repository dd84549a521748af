"""Product shots against the release: a design's default picture, thumbnails and a turntable."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image

from bench import corpus, lancer
from bench.measure import WORK, Cost, Finding, run_once
from bench.openscad_designs import corpus_designs
from bench.release import program
from bench.tables import Entry, Options, Table

FOLDER = WORK / "shots"
THUMBNAILS = 50
REFERENCE_SAMPLES = 128


def _render(built: Path, *arguments: str | Path) -> Cost:
    with tempfile.TemporaryDirectory() as cache:
        command = ["env", f"XDG_CACHE_HOME={cache}", str(built), "render", *map(str, arguments)]
        return run_once([*command, "-q"], FOLDER)


def _levels(name: str) -> np.ndarray:
    return np.asarray(Image.open(FOLDER / name).convert("RGB"), dtype=float)


def _error(picture: str, reference: str) -> float:
    """RMS, in levels of 255."""
    return float(np.sqrt(np.mean((_levels(picture) - _levels(reference)) ** 2)))


def _at_most(subject: str, ratio: float, limit: float) -> Finding:
    return Finding(subject, f"{ratio:.2f}x", f"{limit:.2f}x", ratio <= limit)


def _designs(options: Options) -> Iterator[Finding | Table]:
    corpus.find("openscad")
    programs = {"now": lancer.PROGRAM, "release": program.find()}
    size = "--size={}x{}".format(*options.size((1280, 960)))
    costs = {
        design: [
            _render(built, design, size, "-o", f"{name}-{design.stem}.png")
            for name, built in programs.items()
        ]
        for design in corpus_designs()
    }
    yield Table(
        ["Design", "Release", "Now", "Time", "Memory"],
        [
            [
                design.stem,
                f"{old.seconds:.1f} s",
                f"{now.seconds:.1f} s",
                f"{now.seconds / old.seconds:.2f}",
                f"{now.megabytes / old.megabytes:.2f}",
            ]
            for design, (now, old) in costs.items()
        ],
    )
    pairs = costs.values()
    yield _at_most("median design: time", median(a.seconds / b.seconds for a, b in pairs), 0.5)
    yield _at_most(
        "median design: memory", median(a.megabytes / b.megabytes for a, b in pairs), 0.5
    )
    times = [now.seconds for now, _ in pairs]
    yield _at_most("slowest design over the median", max(times) / median(times), 3)

    # The two studios differ, so each picture is held to a long render of its own.
    middle = sorted(costs, key=lambda design: costs[design][0].seconds)[(len(costs) - 1) // 2]
    errors = []
    for name, built in programs.items():
        _render(built, middle, size, f"--samples={REFERENCE_SAMPLES}", "--seed=1", "-o", "long.png")
        errors.append(_error(f"{name}-{middle.stem}.png", "long.png"))
    measured = "{:.2f} levels, and {:.2f} before".format(*errors)
    yield Finding(f"{middle.stem}: RMS error", measured, "1", errors[0] <= 1)


def _thumbnails(options: Options) -> Iterator[Finding | Table]:
    meshes = sorted(corpus.find("openscad").rglob("*.stl"))
    names = [f"part-{i}.stl" for i in range(THUMBNAILS)]
    for i, name in enumerate(names):
        shutil.copyfile(meshes[i % len(meshes)], FOLDER / name)
    size = "--size={}x{}".format(*options.size((256, 192)))
    loop = sum(_render(program.find(), name, size, "-o", "one.png").seconds for name in names)
    batch = _render(lancer.PROGRAM, *names, size, "-o", "thumbnails/").seconds
    _render(lancer.PROGRAM, names[-1], size, "-o", "one.png")
    error = _error("one.png", f"thumbnails/{Path(names[-1]).stem}.png")
    yield Finding("thumbnails: the last is as if alone", f"{error:.2f} levels", "0", error == 0)
    yield _at_most(f"thumbnails: {batch:.1f} s, over the release's loop", batch / loop, 1 / 3)


def _turntable(options: Options) -> Iterator[Finding | Table]:
    design = corpus.find("openscad/gears/publicDomainGearV1.1.scad")
    size = "--size={}x{}".format(*options.size((640, 480)))
    whole = _render(lancer.PROGRAM, design, size, "--turntable=24", "--stats", "-o", "turn.mp4")
    log = (FOLDER / "last-run.log").read_text()
    work = sum(map(float, re.findall(r"^(?:render|denoise) +([\d.]+) s", log, re.MULTILINE)))
    yield _at_most("turntable: all of it, over tracing and denoising", whole.seconds / work, 1.1)


ROWS = {"designs": _designs, "thumbnails": _thumbnails, "turntable": _turntable}


def _shots(rows: list[str], options: Options) -> Iterator[Finding | Table]:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for row in rows:
        yield from ROWS[row](options)


ENTRIES = {"shots": Entry(list(ROWS), _shots)}
