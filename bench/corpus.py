"""Finds the published scenes and models, which are not in the repository."""

import os
from pathlib import Path


def find(name: str) -> Path:
    if "LANCER_CORPUS" not in os.environ:
        raise SystemExit(f"Set LANCER_CORPUS to the folder with {name}: see docs/benchmarks.md")
    path = Path(os.environ["LANCER_CORPUS"], name).resolve()
    if not path.exists():
        raise SystemExit(f"{path} is missing from LANCER_CORPUS: see docs/benchmarks.md")
    return path
