"""The five scenes. Each function writes its meshes and images into a folder."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from bench.paths import images
from bench.paths.meshes import Mesh, box, joined, knot, quad, tetrahedron, unit, vase, write_ply
from bench.paths.model import Bulb, Material, Part, Scene

WHITE = Material((0.73, 0.73, 0.73))


def _parts(folder: Path, *pieces: tuple[Mesh, Material]) -> list[Part]:
    parts: list[Part] = []
    for mesh, material in pieces:
        parts.append(Part(f"part-{len(parts)}.ply", material))
        write_ply(folder / parts[-1].file, mesh)
    return parts


def cornell(folder: Path) -> Scene:
    """A matte Cornell box around a knot of 200,000 triangles."""
    x, y, z = (2, 0, 0), (0, 2, 0), (0, 0, 2)
    parts = _parts(
        folder,
        # Some renderers make a quad shine both ways, and this lamp is to shine only down.
        (quad((-0.3, -0.3, 1.991), (0, 0.6, 0), (0.6, 0, 0)), Material()),
        (quad((-0.25, -0.25, 1.99), (0, 0.5, 0), (0.5, 0, 0)), Material(emission=(17, 14, 10))),
        (quad((-1, -1, 0), x, y), WHITE),
        (quad((-1, -1, 2), y, x), WHITE),
        (quad((-1, 1, 0), x, z), WHITE),
        (quad((-1, -1, 0), y, z), Material((0.63, 0.06, 0.05))),
        (quad((1, -1, 0), z, y), Material((0.14, 0.45, 0.09))),
        (replace(knot((0, 0, 0.68), 1, 1000, 100), normals=None), WHITE),
    )
    return Scene(parts, (0, -3.9, 1), (0, 0, 1), 38, bounces=8, size=(512, 512), samples=64)


def veach(folder: Path) -> Scene:
    """Veach's test of MIS: plates of four roughnesses mirror lights of four sizes."""
    eye, row = (0, -24, 4), np.array([0, 0, 6.5])
    pieces = [
        (quad((-20, -15, 0), (40, 0, 0), (0, 20, 0)), Material((0.5, 0.5, 0.5))),
        (quad((-20, 5, 0), (40, 0, 0), (0, 0, 20)), Material((0.5, 0.5, 0.5))),
    ]
    for y, z, alpha in ((0, 4, 0.01), (-2.8, 2.6, 0.05), (-6, 1.7, 0.1), (-9, 1.2, 0.25)):
        center = np.array([0, y, z])
        normal = unit(unit(eye - center) + unit(row - center))
        slope = 2 * np.cross(normal, (1, 0, 0))
        plate = quad(center - slope / 2 - (4.5, 0, 0), (9, 0, 0), slope)
        pieces.append((plate, Material(gloss=(0.6, 0.45, 0.35), alpha=alpha)))
    bulbs = [
        Bulb((x, 0, 6.5), radius, 6 / radius**2)
        for x, radius in ((-3.3, 0.05), (-1.2, 0.15), (0.9, 0.4), (3.2, 0.9))
    ]
    return Scene(_parts(folder, *pieces), eye, (0, 0, 3.4), 22, bounces=3, bulbs=bulbs, samples=64)


def interior(folder: Path) -> Scene:
    """A closed room with a varnished floor and table, papered walls and glazed pots."""
    images.write_ppm(folder / "wood.ppm", images.wood())
    images.write_ppm(folder / "wallpaper.ppm", images.wallpaper())
    varnished = Material((0.88, 0.88, 0.88), "wood.ppm", gloss=(0.08, 0.08, 0.08), alpha=0.06)
    x, y, z = (6, 0, 0), (0, 6, 0), (0, 0, 2.8)
    walls = [
        quad((-3, 3, 0), x, z),
        quad((-3, -3, 0), y, z),
        quad((3, 3, 0), np.negative(y), z),
        quad((3, -3, 0), np.negative(x), z),
    ]
    legs = [box((i, j, 0), (0.08, 0.08, 0.72)) for i in (-0.9, 0.82) for j in (0.1, 1.12)]
    shelves = [box((-1, 2.65, height), (3.2, 0.34, 0.04)) for height in (0.9, 1.45, 2)]
    furniture = joined([box((-1, 0, 0.72), (2, 1.3, 0.06)), *legs, *shelves])
    pots = [
        vase((0.6 * i - 0.7, 2.8, 0.94 + 0.55 * j), 0.14, 0.2 + 0.05 * ((i + j) % 4), 1 + i % 3)
        for i in range(5)
        for j in range(3)
    ]
    glaze = Material(gloss=(0.12, 0.12, 0.12), alpha=0.03)
    parts = _parts(
        folder,
        (quad((-3, -3, 0), x, y), varnished),
        (quad((-3, -3, 2.8), y, x), WHITE),
        (joined(walls), Material((0.95, 0.95, 0.95), "wallpaper.ppm")),
        (furniture, varnished),
        (joined(pots[::2]), replace(glaze, diffuse=(0.05, 0.15, 0.5))),
        (joined([*pots[1::2], vase((-2, 2, 0), 0.4, 1, 2)]), replace(glaze, diffuse=(0.6, 0.1, 0))),
        (knot((0, 0.6, 1.12), 0.5, 500, 40), Material(gloss=(0.9, 0.65, 0.3), alpha=0.1)),
        (quad((-2.995, -1.1, 0.8), (0, 2.7, 0), (0, 0, 1.6)), Material()),
        (quad((-2.99, -1, 0.9), (0, 2.5, 0), (0, 0, 1.4)), Material(emission=(6, 6.5, 7.5))),
        (quad((0.9, -0.1, 2.795), (0, 0.5, 0), (0.5, 0, 0)), Material()),
        (quad((1, 0, 2.79), (0, 0.3, 0), (0.3, 0, 0)), Material(emission=(90, 70, 45))),
    )
    return Scene(parts, (2.2, -2.6, 1.6), (-0.4, 1.2, 1), 48, bounces=8)


def sky(folder: Path) -> Scene:
    """A metal knot and two glass vases, on the ground under an HDR sky."""
    images.write_pfm(folder / "sky.pfm", images.sky())
    glasses = [vase((-1.2, -0.2, 0), 0.45, 1.1, 2), vase((1.1, -0.6, 0), 0.4, 0.6, 1)]
    parts = _parts(
        folder,
        (quad((-8, -8, 0), (16, 0, 0), (0, 16, 0)), Material((0.45, 0.45, 0.45))),
        (knot((0, 0.2, 0.68), 1, 800, 64), Material(gloss=(0.9, 0.65, 0.3), alpha=0.1)),
        (joined(glasses), Material(glass_index=1.5)),
    )
    return Scene(parts, (0.6, -5, 1.7), (0, 0, 0.6), 31, bounces=12, sky="sky.pfm", samples=64)


def lights(folder: Path) -> Scene:
    """2,000 small lights of four colours, among the pillars of a hall."""
    places = np.random.default_rng(4).uniform((-12, -12, 0.3), (12, 12, 3.7), (4, 500, 3))
    colors = ((120, 40, 15), (20, 100, 30), (25, 50, 160), (90, 80, 50))
    pillars = [
        box((3 * i + 1, 3 * j, 0), (0.5, 0.5, 4)) for i in range(-4, 4) for j in range(-3, 4)
    ]
    x, y = (26, 0, 0), (0, 26, 0)
    hall = [quad((-13, -13, 0), x, y), quad((-13, -13, 4), y, x), quad((-13, 13, 0), x, (0, 0, 4))]
    sparks = [
        (joined(tetrahedron(place, 0.03) for place in group), Material(emission=color))
        for group, color in zip(places, colors, strict=True)
    ]
    parts = _parts(folder, (joined(hall), WHITE), (joined(pillars), WHITE), *sparks)
    return Scene(parts, (0, -12.5, 1.8), (1, 0, 1.5), 45, bounces=4, has_many_lights=True)


ALL = {make.__name__: make for make in (cornell, veach, interior, sky, lights)}
