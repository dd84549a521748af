"""Renders a scene twice with one renderer, and gives what that cost."""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from bench import lancer
from bench.measure import ROOT, WORK, logged_phases, run_once
from bench.paths import scenes, scn
from bench.paths.images import read_pfm
from bench.paths.meshes import Array
from bench.paths.model import Scene

_PYTHON = str(ROOT / ".env/peers/bin/python")
_BLENDER = ["blender", "-b", "--factory-startup", "--python-use-system-env"]
_SCRIPTS = "bench.paths.peers"
PEERS = {
    "Cycles (Debian)": [
        *_BLENDER,
        *("--python-exit-code", "1", "--python-expr", f"import {_SCRIPTS}.with_cycles", "--"),
    ],
    "Cycles (bpy)": [_PYTHON, "-m", f"{_SCRIPTS}.with_cycles"],
    "OSPRay": [str(ROOT / ".env/ospray/bin/python"), "-m", f"{_SCRIPTS}.with_ospray"],
    "Mitsuba": [_PYTHON, "-m", f"{_SCRIPTS}.with_mitsuba"],
}
_ENVIRONMENT = [
    "env",
    f"PYTHONPATH={ROOT}",
    f"DRJIT_LIBLLVM_PATH={ROOT}/.env/peers/lib/libLLVM-20.so",
]


@dataclass(frozen=True)
class Renders:
    """Two that differ only in their seed."""

    first: Array
    second: Array
    seconds: float  # For one, without start-up.
    megabytes: float
    process_seconds: float = 0

    @property
    def mean(self) -> Array:
        return (self.first + self.second) / 2


def folder_of(name: str) -> Path:
    return WORK / "paths" / name


def _write(name: str) -> Scene:
    folder = folder_of(name)
    folder.mkdir(parents=True, exist_ok=True)
    scene = scenes.ALL[name](folder)
    scn.write(scene, folder / "scene.scn")
    (folder / "scene.json").write_text(json.dumps(asdict(scene)))
    return scene


def prepare(name: str) -> Scene:
    # In another process: a child's peak memory starts from its parent's, which must stay small.
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(_write, name).result()


def lancer_command(name: str, samples: int, *options: str) -> list[str]:
    scene = str(folder_of(name) / "scene.scn")
    return [str(lancer.PROGRAM), "render", scene, f"--samples={samples}", "--no-denoise", *options]


def by_peer(name: str, peer: str) -> Renders:
    folder = folder_of(name)
    cost = run_once([*_ENVIRONMENT, *PEERS[peer], peer], folder)
    first, second = (read_pfm(folder / f"{peer}-{seed}.pfm") for seed in range(2))
    return Renders(first, second, float((folder / f"{peer}.seconds").read_text()), cost.megabytes)


def by_lancer(name: str, samples: int, *options: str, first_seed: int = 0) -> Renders:
    folder = folder_of(name)
    runs = []
    for seed in (first_seed, first_seed + 1):
        image = folder / f"Lancer-{seed}.pfm"
        more = (f"--seed={seed}", "--stats", "-o", str(image), *options)
        cost = run_once(lancer_command(name, samples, *more), folder)
        runs.append((logged_phases(folder)["render"], cost, read_pfm(image)))
    seconds, cost, _ = min(runs, key=lambda run: run[0])
    return Renders(runs[0][2], runs[1][2], seconds, cost.megabytes, cost.seconds)
