"""Finds the release's program, or builds it from the repository's history."""

import os
import subprocess
from pathlib import Path

from bench.measure import ROOT

COMMIT = "3ffcaa4"
FOLDER = ROOT / "build" / f"release-{COMMIT}"


def _check(command: list[str], folder: Path, path: str = os.environ["PATH"]) -> None:
    # Its make must not take the variables and the job server of the one that started us.
    environment = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MAKELEVEL")}
    if subprocess.run(command, cwd=folder, env=environment | {"PATH": path}).returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed. LANCER_RELEASE can name a built release.")


def _build() -> None:
    print(f"Building release {COMMIT} in {FOLDER} (only the first time)", flush=True)
    FOLDER.mkdir(parents=True, exist_ok=True)
    _check(["git", "archive", "-o", str(FOLDER / "source.tar"), COMMIT], ROOT)
    _check(["tar", "-xf", "source.tar"], FOLDER)
    _check(["make"], FOLDER)
    driver = ["cmake", "--build", "build", "--target", "lancer_viewer_bench"]
    _check(driver, FOLDER, f"{FOLDER}/.env/build/bin:{os.environ['PATH']}")


def find() -> Path:
    if "LANCER_RELEASE" in os.environ:
        program = Path(os.environ["LANCER_RELEASE"]).resolve()
        if not program.is_file():
            raise SystemExit(f"LANCER_RELEASE must name the release's program, not {program}")
        return program
    if not (FOLDER / ".ready").exists():
        _build()
        (FOLDER / ".ready").touch()
    return FOLDER / "build/bin/lancer"
