"""What the peers' scripts share. Each runs in a scene's folder, and is given a name last."""

import array
import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Fields = dict[str, Any]


@dataclass(frozen=True)
class Mesh:
    """Flat lists of numbers."""

    positions: list[float]
    uvs: list[float]
    normals: list[float]
    triangles: list[int]


def read_scene() -> Fields:
    scene: Fields = json.loads(Path("scene.json").read_text())
    return scene


def read_mesh(file: str) -> Mesh:
    header, data = Path(file).read_bytes().split(b"end_header\n", 1)
    stride = header.count(b"property float")
    end = 4 * stride * int(header.split(b"element vertex")[1].split()[0])
    vertices, faces = array.array("f", data[:end]), array.array("i", data[end:])
    del faces[::4]

    def columns(first: int, last: int) -> list[float]:
        rows = range(0, len(vertices), stride)
        return [value for row in rows for value in vertices[row + first : row + last]]

    return Mesh(columns(0, 3), columns(3, 5), columns(5, stride), list(faces))


def read_image(file: str) -> tuple[int, int, bytes]:
    """The width, the height and the RGB values from the bottom row up: a PFM's floats, or bytes."""
    kind, size, _, data = Path(file).read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    if kind == b"P6":
        data = b"".join(data[3 * width * y : 3 * width * (y + 1)] for y in reversed(range(height)))
    return width, height, data


def run(render: Callable[[int, int], None], pixels: Callable[[], bytes]) -> None:
    """Renders with two seeds, and notes the seconds without what one sample costs to start."""
    scene = read_scene()
    name, samples = sys.argv[-1], scene["samples"]

    def timed(count: int, seed: int) -> float:
        start = time.perf_counter()
        render(count, seed)
        return time.perf_counter() - start

    start_up = min(timed(1, 0) for _ in range(2))
    times = []
    for seed in range(2):
        times.append(timed(samples, seed))
        header = "PF\n{} {}\n-1.0\n".format(*scene["size"])
        Path(f"{name}-{seed}.pfm").write_bytes(header.encode() + pixels())
    Path(f"{name}.seconds").write_text(str((min(times) - start_up) * samples / (samples - 1)))
