"""The benchmarks of the viewer, whose window `window/main.cpp` works with mouse and keys."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench import lancer, scenes
from bench.measure import ROOT, WORK, Finding, percent_alike

PROGRAM = "xvfb-run"
DRIVER = "lancer_viewer_bench"


def drive(program: Path, job: str, scene: Path) -> dict[str, str]:
    """The figures of the viewer that was built with `program`."""
    driver = program.with_name(DRIVER)
    if not driver.exists():
        raise SystemExit(f"{driver} is missing: build the CMake target {DRIVER}")
    lines = subprocess.check_output(
        [ROOT / "tools/with-display", driver, job, scene, WORK / f"viewer-{job}"], text=True
    )
    return dict(line.split(" ", 1) for line in lines.splitlines())


def write_plate() -> Path:
    plate = WORK / "viewer-plate.scn"
    lancer.prepare(scenes.perforated_plate(10_000), plate.with_suffix(".png"))
    return plate


def _measure(job: str, scene: Path) -> tuple[dict[str, str], Finding]:
    """Its figures, and whether a picture that was timed is the one that `render` gives."""
    output = WORK / f"viewer-{job}"
    figures = drive(lancer.PROGRAM, job, scene)
    expected = WORK / f"viewer-{job}-rendered.png"
    render = [str(lancer.PROGRAM), "render", f"{output}.scn", "-q", "-o", str(expected)]
    subprocess.run([*render, *figures["arguments"].split()], check=True)
    alike = percent_alike(output.with_suffix(".png"), expected)
    return figures, Finding(
        f"viewer, {job}: pixels like render's", f"{alike:.2f}%", "99.5%", alike >= 99.5
    )


def viewer(_rounds: int) -> Iterator[Finding]:
    subject = "viewer: 1280x720 frames as a light moves"
    if "LANCER_CORPUS" in os.environ:
        figures, picture = _measure(
            "light", Path(os.environ["LANCER_CORPUS"], "lab/troisSpheres.scn")
        )
        rate = float(figures["frames_a_second"])
        yield Finding(subject, f"{rate:.0f} a second", "30", rate >= 30)
        yield picture
    else:
        yield Finding(subject, "LANCER_CORPUS is not set", "30", False)

    plate = write_plate()
    figures, picture = _measure("camera", plate)
    median, worst = (float(figures[f"{name}_milliseconds"]) for name in ("median", "worst"))
    times = f"{median:.0f} ms, at worst {worst:.0f} ms"
    yield Finding("viewer: path picture after a camera move", times, "50 ms", worst <= 50)
    yield picture

    figures, picture = _measure("edits", plate)
    rebuilds = int(figures["rebuilds"])
    yield Finding("viewer: rebuilds in 20 edits", str(rebuilds), "0", rebuilds == 0)
    yield picture


ENTRIES = {"viewer": viewer}
