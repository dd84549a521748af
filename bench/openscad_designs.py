"""Finds OpenSCAD designs, and has OpenSCAD export each one's mesh once."""

import hashlib
import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from bench.measure import ROOT, WORK

PROGRAM = "openscad"
MOST_SECONDS = 300
MESHES = WORK / "openscad"
OWN_EXAMPLES = ROOT / "examples"
INSTALLED_EXAMPLES = Path("/usr/share/openscad/examples")


@dataclass(frozen=True)
class Export:
    mesh: Path | None  # None for a flat or empty design, or if time ran out.
    seconds: float

    @property
    def gave_up(self) -> bool:
        return self.seconds >= MOST_SECONDS


def corpus_designs() -> list[Path]:
    """Those in LANCER_CORPUS. The rest of its files are libraries, and have no export there."""
    if "LANCER_CORPUS" not in os.environ:
        return []
    folder = Path(os.environ["LANCER_CORPUS"]).resolve() / "openscad"
    exports = [path.stem for path in folder.glob("exports/*.csg")]
    return sorted(
        path
        for path in folder.rglob("*.scad")
        if any(name.endswith(f"-{path.stem}") for name in exports)
        or (path.parent.parent == folder and path.stem == path.parent.name)
    )


def all_designs() -> list[Path]:
    examples = [*OWN_EXAMPLES.glob("*.scad"), *INSTALLED_EXAMPLES.glob("*/*.scad")]
    return corpus_designs() + sorted(examples)


def export(design: Path) -> Export:
    """The mesh and its time are kept, since some take minutes. Delete them to measure again."""
    MESHES.mkdir(exist_ok=True)
    version = hashlib.sha256(design.read_bytes()).hexdigest()[:8]
    mesh = MESHES / f"{design.stem}-{version}.stl"
    record = mesh.with_suffix(".json")
    if not record.exists():
        command = [PROGRAM, "--export-format=binstl", "-o", str(mesh), str(design)]
        start = time.perf_counter()
        try:
            subprocess.run(command, capture_output=True, timeout=MOST_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            mesh.unlink(missing_ok=True)
        record.write_text(json.dumps(time.perf_counter() - start))
    return Export(mesh if mesh.exists() else None, json.loads(record.read_text()))


def hole_centers(side: int) -> list[tuple[int, int]]:
    return [(5 + 5 * x, 5 + 5 * y) for x in range(side) for y in range(side)]


def perforated_plate(side: int) -> Path:
    holes = "".join(
        f"  translate([{x}, {y}, -1]) cylinder(r = 1.5, h = 4, $fn = 32);\n"
        for x, y in hole_centers(side)
    )
    design = WORK / f"perforated-{side * side}.scad"
    width = 5 * side + 5
    design.write_text(f"difference() {{\n  cube([{width}, {width}, 2]);\n{holes}}}\n")
    return design
