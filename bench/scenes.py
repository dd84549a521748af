"""The benchmark scenes. +Z is up."""

import itertools
import math
import random
from collections.abc import Iterator

from bench.model import (
    Boolean,
    Box,
    Cylinder,
    Floor,
    Material,
    PointLight,
    Scene,
    Shape,
    Sphere,
    Vector,
)
from bench.vectors import combine, cross, unit

FLOOR = Material((0.8, 0.7, 0.5))
STEEL = Material((0.55, 0.62, 0.75), specular=0.4, exponent=30)


def _flake(center: Vector, radius: float, pole: Vector, level: int) -> Iterator[Sphere]:
    """Haines's sphereflake: nine spheres a third the size on each, six low and three high."""
    yield Sphere(center, radius)
    if level == 0:
        return
    east = cross((0, 1, 0) if abs(pole[1]) < 0.9 else (1, 0, 0), pole)
    east = unit(east)
    north = cross(pole, east)
    places = [(60.0 * i, 0.0) for i in range(6)] + [(30.0 + 120 * i, 54.7356) for i in range(3)]
    for longitude, latitude in places:
        around, up = math.radians(longitude), math.radians(latitude)
        outward = combine(
            (math.cos(up) * math.cos(around), east),
            (math.cos(up) * math.sin(around), north),
            (math.sin(up), pole),
        )
        child = combine((1, center), (radius * 4 / 3, outward))
        yield from _flake(child, radius / 3, outward, level - 1)


def _three_lights(scale: float) -> list[PointLight]:
    places: list[Vector] = [(4, 3, 2), (1, -4, 4), (-3, 1, 5)]
    return [PointLight(combine((scale, place)), 0.45) for place in places]


def sphereflake() -> Scene:
    chrome = Material((0.5, 0.45, 0.35), specular=0.5, exponent=30, mirror=0.5)
    objects: list[tuple[Shape, Material]] = [(Floor(-0.5), FLOOR)]
    objects += [(sphere, chrome) for sphere in _flake((0, 0, 0), 0.5, (0, 0, 1), 4)]
    return Scene(objects, _three_lights(1), (2.1, 1.3, 1.7), (0, 0, 0), 45, (1920, 1080))


def sphere_cloud(count: int) -> Scene:
    """Each sphere has a colour of its own, and together they fill the same share of a cube."""
    generator = random.Random(1)

    def vector(low: float, high: float) -> Vector:
        x, y, z = (round(generator.uniform(low, high), 6) for _ in range(3))
        return (x, y, z)

    radius = round(0.5 / count ** (1 / 3), 6)
    objects: list[tuple[Shape, Material]] = [
        (Sphere(vector(-1, 1), radius), Material(vector(0.2, 1), specular=0.4, exponent=30))
        for _ in range(count)
    ]
    return Scene(objects, _three_lights(1), (3.4, 2.1, 2.2), (0, 0, -0.1), 40, (960, 540))


def _on_floor(solid: Shape, eye: Vector, target: Vector, size: tuple[int, int]) -> Scene:
    return Scene([(solid, STEEL), (Floor(-0.3), FLOOR)], _three_lights(3), eye, target, 40, size)


def perforated_plate(holes: int) -> Scene:
    side = math.ceil(math.sqrt(holes))
    pitch = 4 / side
    operands: list[Shape] = [Box((0, 0, 0.05), (4.2, 4.2, 0.1))]
    for index in range(holes):
        x, y = ((cell + 0.5) * pitch - 2 for cell in divmod(index, side))
        # The cutters stand proud of the plate, since POV-Ray speckles on flush faces.
        operands.append(Cylinder((x, y, -0.05), 0.35 * pitch, 0.2))
    return _on_floor(Boolean("Difference", operands), (2.2, -3.6, 3.0), (0, -0.3, 0), (960, 540))


def menger_sponge(level: int, size: tuple[int, int]) -> Scene:
    """A cube minus square bars along each axis, one for each hole of a Sierpinski carpet."""

    def holes(u: float, v: float, side: float, depth: int) -> Iterator[tuple[float, float, float]]:
        yield u, v, side / 3
        for i, j in itertools.product((-1, 0, 1), repeat=2):
            if depth > 1 and (i, j) != (0, 0):
                yield from holes(u + i * side / 3, v + j * side / 3, side / 3, depth - 1)

    operands: list[Shape] = [Box((0, 0, 1), (2, 2, 2))]
    for u, v, side in holes(0, 0, 2, level):
        operands += [
            Box((0, u, 1 + v), (2.2, side, side)),
            Box((u, 0, 1 + v), (side, 2.2, side)),
            Box((u, v, 1), (side, side, 2.2)),
        ]
    return _on_floor(Boolean("Difference", operands), (2.7, -3.7, 3.1), (0, 0, 0.8), size)


def sponge_block(bubbles: int, size: tuple[int, int]) -> Scene:
    generator = random.Random(2)
    operands: list[Shape] = [Box((0, 0, 1), (2, 2, 2))]
    for _ in range(bubbles):
        x, y, z = (generator.uniform(-1, 1) for _ in range(3))
        operands.append(Sphere((x, y, 1 + z), generator.uniform(0.04, 0.1)))
    return _on_floor(Boolean("Difference", operands), (2.7, -3.7, 3.1), (0, 0, 0.8), size)
