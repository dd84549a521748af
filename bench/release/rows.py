"""The work that both versions are given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench import corpus, growth, lancer
from bench import scenes as classic_scenes
from bench.model import Scene
from bench.paths import subjects
from bench.release import scenes, to_pbrt
from bench.tables import THREADS, Size

# Each count of balls gets samples enough to be timed.
SAMPLES_OF_BALLS = {100: 32, 1000: 1}


@dataclass(frozen=True)
class Row:
    write: Callable[[Path], Path]  # From a folder to work in, to the scene's file.
    size: Size
    options: list[str]
    # A path's cost is the time of rendering alone. The other rows are judged as whole processes.
    max_path_cost: float | None = None
    threads: int = THREADS

    @property
    def is_classic(self) -> bool:
        return "--mode=classic" in self.options

    @property
    def suffix(self) -> str:
        return ".pfm" if "--no-denoise" in self.options else ".png"


def _path(samples: int) -> list[str]:
    sampling = [f"--samples={samples}", f"--depth={subjects.BOUNCES}"]
    return ["--mode=path", *sampling, "--no-denoise", "--filter=box"]


def _classic(samples: int) -> list[str]:
    return ["--mode=classic", f"--samples={samples}"]


def _interior(file: str, folder: Path) -> Path:
    return to_pbrt.convert(corpus.find(file), folder)


def _generated(make: Callable[[], Scene], folder: Path) -> Path:
    lancer.prepare(make(), folder / "scene.png")
    return folder / "scene.scn"


def _terrain(_folder: Path) -> Path:
    return growth.terrain(2_000_000)[0]


def _shoe(_folder: Path) -> Path:
    return subjects.model_file("MaterialsVariantsShoe")


def _balls(count: int) -> Row:
    """The picture is too small for two threads to share evenly."""
    write = partial(scenes.nested_balls, count)
    return Row(write, (24, 18), _path(SAMPLES_OF_BALLS[count]), threads=1)


_menger = partial(_generated, partial(classic_scenes.menger_sponge, 4, (960, 540)))
_sphereflake = partial(_generated, classic_scenes.sphereflake)

ROWS = {
    name: Row(partial(_interior, file), size, _path(64), max_path_cost=0.6)
    for name, (file, size) in subjects.INTERIORS.items()
} | {
    "forest": Row(scenes.forest, (320, 180), _path(8)),
    "menger-path": Row(_menger, (320, 180), _path(16)),
    "menger-classic": Row(_menger, (1920, 1080), _classic(4)),
    "mesh-classic": Row(_terrain, (1920, 1080), _classic(4)),
    "gltf-classic": Row(_shoe, (1920, 1080), _classic(4)),
    "sphereflake": Row(_sphereflake, (1920, 1080), _classic(4)),
    "balls-100": _balls(100),
    "balls-1000": _balls(1000),
}
