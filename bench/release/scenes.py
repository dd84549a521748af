"""The generated scenes of the comparison with the release. +Z is up."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from bench.lancer import camera, grey, rgb, xyz
from bench.paths.meshes import Array, Mesh, joined, quad, unit, write_ply

TREES_ALONG_SIDE = 50
LIMBS = 40
LEAVES_ON_LIMB = 100
LEAF_SIDE = 0.22


def _write_leaf(path: Path) -> None:
    """Pointed and toothed. It covers about half of its square."""
    along, across = (np.indices((128, 128)) + 0.5) / 128
    half_width = 0.42 * np.sin(np.pi * along) * (1 - 0.15 * (10 * along % 1))
    shade = 0.7 + np.abs(across - 0.5)
    alpha = np.abs(across - 0.5) < half_width
    channels = np.dstack([90 * shade, 150 * shade, 50 * shade, 255 * alpha])
    Image.fromarray(channels.astype(np.uint8)).save(path)


def _limb(start: Array, along: Array, radius: float) -> Mesh:
    side = unit(np.cross(along, (1, 0.3, 0)))
    other = unit(np.cross(along, side))
    turns = np.linspace(0, 2 * np.pi, 7)[:, None]
    ring = start + radius * (np.cos(turns) * side + np.sin(turns) * other)
    return joined(quad(ring[i], ring[i + 1] - ring[i], along) for i in range(6))


def _tree(random: np.random.Generator) -> tuple[Mesh, Mesh]:
    wood, leaves = [_limb(np.zeros(3), np.array([0, 0, 5.0]), 0.12)], []
    for height in np.linspace(1.8, 5, LIMBS):
        start = np.array([0, 0, height])
        along = unit(np.append(unit(random.normal(size=2)), 0.6)) * (2.8 - 0.3 * height)
        wood.append(_limb(start, along, 0.025))
        for share in random.uniform(0.3, 1, LEAVES_ON_LIMB):
            u, other = unit(random.normal(size=(2, 3)))
            corner = start + share * along + random.normal(0, 0.2, 3)
            leaf = quad(corner, LEAF_SIDE * u, LEAF_SIDE * unit(np.cross(u, other)))
            leaves.append(replace(leaf, uvs=leaf.uvs / LEAF_SIDE))
    return joined(wood), joined(leaves)


def _forest_lines(stem: str, random: np.random.Generator) -> Iterator[str]:
    leaf = f'file="{stem}.leaf.png" filter="linear"'
    yield '<Scene><Render mode="path" filter="box"/>\n'
    yield camera((-6, -6, 13), (25, 25, 0), 40, (320, 180))
    yield f"<EnvironmentLight><Color {rgb((0.5, 0.65, 0.9))}/></EnvironmentLight>\n"
    yield f"<DirectionalLight><Direction {xyz((-1, 2, -2))}/></DirectionalLight>\n"
    yield f"<Plane><Material><DiffuseColor {rgb((0.3, 0.25, 0.15))}/></Material></Plane>\n"
    yield f'<Define name="tree"><Mesh file="{stem}.wood.ply">'
    yield f"<Material><DiffuseColor {rgb((0.25, 0.15, 0.1))}/></Material></Mesh>"
    yield f'<Mesh file="{stem}.leaves.ply"><Material><DiffuseColor {grey(1)}/>'
    yield f'<Texture {leaf}/><AlphaMap {leaf} cutoff="0.5"/></Material></Mesh></Define>\n'
    for cell in np.ndindex(TREES_ALONG_SIDE, TREES_ALONG_SIDE):
        x, y = 4 * (cell + random.uniform(-0.4, 0.4, 2))
        size, angle = random.uniform((0.7, 0), (1.3, 2 * np.pi))
        yield f'<Use name="tree"><Frame><position {xyz((x, y, 0))}/>'
        yield f'<rotation z="1" angle="{angle}"/><scale {xyz((size, size, size))}/></Frame></Use>\n'
    yield "</Scene>\n"


def forest(folder: Path) -> Path:
    """2,500 instances of a tree with 4,000 cut-out leaves, under a sun and a sky."""
    scene = folder / "forest.scn"
    random = np.random.default_rng(5)
    wood, leaves = _tree(random)
    write_ply(scene.with_suffix(".wood.ply"), wood)
    write_ply(scene.with_suffix(".leaves.ply"), leaves)
    _write_leaf(scene.with_suffix(".leaf.png"))
    scene.write_text("".join(_forest_lines(scene.stem, random)))
    return scene


def nested_balls(count: int, folder: Path) -> Path:
    """Each inside the last, so that a ray through the middle is inside them all at once."""
    glass = f'<Material refraction_index="1.5"><TransparentColor {grey(1)}/></Material>'
    lines = [
        f"<Scene>{camera((0, -4.5, 2), (0, 0, 0), 30, (160, 120))}<AmbientLight/>",
        '<Plane><Frame><position z="-1.01"/></Frame></Plane>',
        *(f'<Sphere radius="{1 - 0.9 * i / count}">{glass}</Sphere>' for i in range(count)),
        "</Scene>\n",
    ]
    scene = folder / "scene.scn"
    scene.write_text("\n".join(lines))
    return scene
