"""The benchmarks of OpenSCAD designs: their shapes, and the time to a picture."""

import json
import math
import re
import statistics
import subprocess
import tempfile
from array import array
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import quoteattr

from bench import lancer, openscad_designs
from bench.measure import ROOT, WORK, Finding, race
from bench.openscad_designs import all_designs, export, hole_centers, perforated_plate

PROGRAM = openscad_designs.PROGRAM
PLATE_SIDE = 32
# Depths agree within this share of the design's diagonal.
DEPTH_TOLERANCE = 1e-4
VIEW_DIRECTIONS = ((0.55, -0.75, 0.45), (-0.6, 0.5, -0.65))
WIDTH, HEIGHT = 640, 480


def _lancer(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([lancer.PROGRAM, *arguments], capture_output=True, text=True, check=False)


def _depths(scene: Path, view: list[str]) -> array[float]:
    image = WORK / "depth.pfm"
    size = f"{WIDTH}x{HEIGHT}"
    options = ["--facets", "--no-studio", "--shading", "depth", "--size", size, *view]
    result = _lancer("render", scene, "-o", image, *options)
    if result.returncode != 0:
        raise SystemExit(result.stderr)
    return array("f", image.read_bytes()[-12 * WIDTH * HEIGHT :])[::3]


def percent_same_depth(design: Path, mesh: Path) -> float:
    """Of the pixels that either covers, in the worse of two opposite views."""
    scene = WORK / "exported.scn"
    scene.write_text(f"<Scene><Mesh file={quoteattr(str(mesh))}/></Scene>")
    bounds = _lancer("check", scene).stdout.partition("bounds")[2]
    low, high = ([float(x) for x in p.split(",")] for p in re.findall(r"\((.*?)\)", bounds))
    size = math.dist(low, high)
    center = [(a + b) / 2 for a, b in zip(low, high, strict=True)]
    shares = []
    for direction in VIEW_DIRECTIONS:
        eye = [c + 1.7 * size * d for c, d in zip(center, direction, strict=True)]
        view = ["--eye={},{},{}".format(*eye), "--target={},{},{}".format(*center), "--fov=30"]
        pairs = zip(_depths(design, view), _depths(scene, view), strict=True)
        errors = [abs(ours - theirs) for ours, theirs in pairs if ours or theirs]
        shares.append(sum(error <= DEPTH_TOLERANCE * size for error in errors) / len(errors))
    return 100 * min(shares)


def _seconds_to_picture(design: Path, options: list[str], rounds: int) -> float:
    """Each run starts with an empty cache."""
    times = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as cache:
            program = ["env", f"XDG_CACHE_HOME={cache}", str(lancer.PROGRAM)]
            command = [*program, "render", str(design), "-o", f"{design.stem}.png", *options]
            times.append(race([command], 1)[0].seconds)
    return statistics.median(times)


def _speed_over_export(design: Path, rounds: int) -> Finding:
    theirs = export(design)
    ours = _seconds_to_picture(design, ["--mode", "classic"], rounds)
    over = "over " if theirs.gave_up else ""
    ratio = theirs.seconds / ours
    times = f"{over}{ratio:.0f}x ({ours:.2f} s and {theirs.seconds:.0f} s)"
    return Finding(f"{design.stem}: speed over OpenSCAD", times, "10x", ratio >= 10)


def shapes(_rounds: int) -> Iterator[Finding]:
    for design in all_designs():
        if (mesh := export(design).mesh) is not None:
            same = percent_same_depth(design, mesh)
            yield Finding(f"{design.stem}: same depth", f"{same:.2f}%", "99%", same >= 99)


def speed(rounds: int) -> Iterator[Finding]:
    for design in all_designs():
        if export(design).seconds > 10:
            yield _speed_over_export(design, rounds)


def plate(rounds: int) -> Iterator[Finding]:
    yield _speed_over_export(perforated_plate(PLATE_SIDE), rounds)
    subject = f"perforated-{PLATE_SIDE**2}: Manifold's mesh"
    command = [
        str(ROOT / ".env/peers/bin/python"),
        "-m",
        "bench.openscad_manifold",
        str(PLATE_SIDE),
        json.dumps(list(hole_centers(PLATE_SIDE))),
    ]
    seconds = statistics.median(float(subprocess.check_output(command)) for _ in range(rounds))
    yield Finding(subject, f"{seconds:.2f} s", "none", True)


ENTRIES = {f"openscad-{entry.__name__}": entry for entry in (shapes, speed, plate)}
