"""A Cornell box of our own, with a knot of 200,000 triangles in it. +Z is up."""

import math
from dataclasses import dataclass
from pathlib import Path

from bench.model import Vector
from bench.vectors import combine, cross, unit

type Face = tuple[int, int, int]

EYE: Vector = (0, -3.9, 1)
TARGET: Vector = (0, 0, 1)
FIELD_OF_VIEW = 38  # Degrees.
SIDE = 512
BOUNCES = 8


@dataclass(frozen=True)
class Part:
    file: str
    diffuse: Vector
    emission: Vector = (0, 0, 0)


def _write_ply(path: Path, vertices: list[Vector], faces: list[Face]) -> None:
    with path.open("w") as file:
        file.write(f"ply\nformat ascii 1.0\nelement vertex {len(vertices)}\n")
        file.writelines(f"property float {axis}\n" for axis in "xyz")
        file.write(f"element face {len(faces)}\nproperty list uchar int vertex_indices\n")
        file.write("end_header\n")
        file.writelines("{:.6f} {:.6f} {:.6f}\n".format(*vertex) for vertex in vertices)
        file.writelines("3 {} {} {}\n".format(*face) for face in faces)


def _knot() -> tuple[list[Vector], list[Face]]:
    along, around = 1000, 100

    def spine(angle: float) -> Vector:
        ring = 0.42 + 0.18 * math.cos(3 * angle)
        depth = 0.3 * math.sin(3 * angle)
        return (ring * math.sin(2 * angle), depth, 0.68 + ring * math.cos(2 * angle))

    vertices: list[Vector] = []
    faces: list[Face] = []
    for i in range(along):
        angle = math.tau * i / along
        center = spine(angle)
        tangent = combine((1, spine(angle + 1e-4)), (-1, center))
        side = unit(cross(tangent, (0, 1, 0)))
        up = unit(cross(tangent, side))
        for j in range(around):
            turn = math.tau * j / around
            tube = 0.12 + 0.008 * math.sin(6 * turn + 30 * angle)
            vertices.append(
                combine((1, center), (tube * math.cos(turn), side), (tube * math.sin(turn), up))
            )
            a, b = (i * around + k % around for k in (j, j + 1))
            c, d = ((i + 1) % along * around + k % around for k in (j, j + 1))
            faces += [(a, b, d), (a, d, c)]
    return vertices, faces


def write_parts(folder: Path) -> list[Part]:
    def quad(name: str, corner: Vector, u: Vector, v: Vector) -> str:
        corners = [combine((1, corner), (i, u), (j, v)) for j in (0, 1) for i in (0, 1)]
        _write_ply(folder / f"{name}.ply", corners, [(0, 1, 3), (0, 3, 2)])
        return f"{name}.ply"

    x, y, z = (2, 0, 0), (0, 2, 0), (0, 0, 2)
    white = (0.73, 0.73, 0.73)
    _write_ply(folder / "knot.ply", *_knot())
    lamp = quad("lamp", (-0.25, -0.25, 1.99), (0, 0.5, 0), (0.5, 0, 0))
    # Both renderers make a quad shine both ways, and a Cornell box's lamp only shines down.
    shade = quad("shade", (-0.3, -0.3, 1.991), (0, 0.6, 0), (0.6, 0, 0))
    return [
        Part(shade, (0, 0, 0)),
        Part(quad("floor", (-1, -1, 0), x, y), white),
        Part(quad("ceiling", (-1, -1, 2), y, x), white),
        Part(quad("back", (-1, 1, 0), x, z), white),
        Part(quad("left", (-1, -1, 0), y, z), (0.63, 0.06, 0.05)),
        Part(quad("right", (1, -1, 0), z, y), (0.14, 0.45, 0.09)),
        Part(lamp, (0, 0, 0), (17, 14, 10)),
        Part("knot.ply", white),
    ]
