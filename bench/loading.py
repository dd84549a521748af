"""How fast meshes in text load, and whether their cost follows their triangles."""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

from bench import lancer
from bench.measure import WORK, Finding, logged_phases, percent_alike, race, run_once

MIN_MEGABYTES_A_SECOND = 300
MAX_MEMORY_RATIO = 2.0
RENDER = [str(lancer.PROGRAM), "render", "--shading", "depth", "--size", "320x240", "--no-studio"]


@dataclass(frozen=True)
class Ball:
    """A bumpy, closed ball of 2 million triangles."""

    positions: NDArray[np.float64]
    uvs: NDArray[np.float64]
    quads: NDArray[np.int64]

    @property
    def triangles(self) -> NDArray[np.int64]:
        return self.quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def _ball(side: int = 1000) -> Ball:
    v, u = np.divmod(np.arange((side + 1) ** 2), side + 1)
    around, down = 2 * np.pi * (u % side) / side, np.pi * v / side
    radius = 1 + 0.03 * np.sin(14 * around) * np.sin(17 * down) * np.sin(down)
    across = radius * np.sin(down)
    positions = np.stack(
        [across * np.cos(around), radius * np.cos(down), across * np.sin(around)], axis=1
    )
    first = np.flatnonzero((u < side) & (v < side))
    quads = first[:, None] + np.array([0, 1, side + 2, side + 1])
    return Ball(positions, np.stack([u, v], axis=1) / side, quads)


def _rows(file: TextIO, form: str, rows: NDArray[Any]) -> None:
    for block in np.array_split(rows, 100):
        file.write((form + "\n") * len(block) % tuple(block.ravel().tolist()))


def _bare_obj(ball: Ball, file: TextIO) -> None:
    _rows(file, "v %.6f %.6f %.6f", ball.positions)
    _rows(file, "f %d %d %d", ball.triangles + 1)


def _textured_obj(ball: Ball, file: TextIO) -> None:
    _rows(file, "v %.6f %.6f %.6f", ball.positions)
    _rows(file, "vt %.6f %.6f", ball.uvs[::-1])
    _rows(file, "vn %.4f %.4f %.4f", ball.positions)
    corners = np.stack([ball.quads + 1, len(ball.uvs) - ball.quads, ball.quads + 1], axis=2)
    _rows(file, "f" + " %d/%d/%d" * 4, corners)


def _ply(ball: Ball, file: TextIO) -> None:
    file.write(
        f"ply\nformat ascii 1.0\nelement vertex {len(ball.positions)}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {len(ball.triangles)}\nproperty list uchar int vertex_indices\nend_header\n"
    )
    _rows(file, "%.6f %.6f %.6f", ball.positions)
    _rows(file, "3 %d %d %d", ball.triangles)


def _stl(ball: Ball, file: TextIO) -> None:
    vertex = "      vertex %.6f %.6f %.6f\n"
    file.write("solid ball\n")
    form = f"  facet normal 0 0 0\n    outer loop\n{3 * vertex}    endloop\n  endfacet"
    _rows(file, form, ball.positions[ball.triangles])
    file.write("endsolid ball\n")


def _many_materials(ball: Ball, file: TextIO) -> None:
    count = 20_000
    colors = "".join(f"newmtl m{i}\nKd {i / count:.5f} 0.5 0.5\n" for i in range(count))
    (WORK / "many.mtl").write_text(colors)
    file.write("mtllib many.mtl\n")
    _rows(file, "v %.6f %.6f %.6f", ball.positions)
    for i, part in enumerate(np.array_split(ball.triangles + 1, count)):
        file.write(f"o part{i}\nusemtl m{i}\n")
        file.write("f %d %d %d\n" * len(part) % tuple(part.ravel().tolist()))


def _written(name: str, write: Callable[[Ball, TextIO], None], ball: Ball) -> Path:
    path = WORK / name
    with path.open("w") as file:
        write(ball, file)
    return path


def _depth_picture(path: Path) -> Path:
    image = path.with_name(f"{path.name}.png")
    view = ["--eye", "1,2,4", "--target", "0,0,0", "--up", "y", "--fov", "35"]
    run_once([*RENDER, str(path), "--exposure", "-2.5", *view, "-o", str(image)])
    return image


def loading(rounds: int) -> Iterator[Finding]:
    ball = _ball()
    writers = {"bare.obj": _bare_obj, "full.obj": _textured_obj, "a.ply": _ply, "a.stl": _stl}
    paths = [_written(name, write, ball) for name, write in writers.items()]
    reference = _depth_picture(paths[0])
    for path in paths:
        seconds = []
        for _ in range(rounds):
            run_once([*RENDER, str(path), "--stats"])
            seconds.append(logged_phases()["load"])
        speed = path.stat().st_size / 1e6 / statistics.median(seconds)
        alike = percent_alike(_depth_picture(path), reference)
        yield Finding(
            f"loading: {path.name}",
            f"{speed:.0f} MB/s, {alike:.2f}% alike",
            str(MIN_MEGABYTES_A_SECOND),
            speed >= MIN_MEGABYTES_A_SECOND and alike >= 99.9,
        )
    many = _written("many.obj", _many_materials, ball)
    one, several = race([[*RENDER, str(paths[0])], [*RENDER, str(many)]], rounds)
    ratio = several.megabytes / one.megabytes
    yield Finding(
        "loading: memory of 20,000 materials over one",
        f"{ratio:.2f}x ({several.megabytes:.0f} and {one.megabytes:.0f} MB)",
        f"{MAX_MEMORY_RATIO}x",
        ratio <= MAX_MEMORY_RATIO and percent_alike(_depth_picture(many), reference) >= 99.9,
    )


ENTRIES = {"loading": loading}
