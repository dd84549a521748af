"""Time and memory at ten times the usual size of a mesh, a scene and a picture."""

import math
import struct
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import lancer
from bench.measure import WORK, Finding, race

# Linear, with room for a hierarchy's logarithm and for caches that no longer hold the scene.
MOST_GROWTH = 1.5
type Writer = Callable[[int], tuple[Path, int]]


def terrain(triangles: int) -> tuple[Path, int]:
    side = math.isqrt(triangles // 2) + 2
    path = WORK / f"terrain-{triangles}.ply"
    faces = 2 * (side - 1) ** 2
    with path.open("wb") as file:
        file.write(
            f"ply\nformat binary_little_endian 1.0\nelement vertex {side * side}\n"
            "property float x\nproperty float y\nproperty float z\n"
            f"element face {faces}\nproperty list uchar int vertex_indices\nend_header\n".encode()
        )
        steps = [(i / side, math.sin(20 * i / side)) for i in range(side)]
        for z, across in steps:
            file.writelines(struct.pack("<3f", x, 0.05 * across * wave, z) for x, wave in steps)
        file.writelines(
            struct.pack("<B3iB3i", 3, i, i + side, i + 1, 3, i + 1, i + side, i + side + 1)
            for i in range(side * (side - 1))
            if i % side != side - 1
        )
    return path, faces


def _lattice(objects: int) -> tuple[Path, int]:
    shapes = (
        'Sphere radius="0.4"',
        'Box width="0.5" depth="0.5" height="0.5"',
        'Torus radius="0.2"',
    )
    side = math.ceil(objects ** (1 / 3))
    path = WORK / f"lattice-{objects}.scn"
    with path.open("w") as file:
        file.write("<Scene>\n")
        for i in range(objects):
            shape = shapes[i % len(shapes)]
            place = f'x="{i % side}" y="{i // side % side}" z="{i // side**2}"'
            file.write(f"<{shape}><Frame><position {place}/></Frame></{shape.split()[0]}>\n")
        file.write("</Scene>\n")
    return path, objects


def _poster(pixels: int) -> tuple[Path, int]:
    width = math.isqrt(pixels * 16 // 9)
    height = width * 9 // 16
    path = WORK / f"poster-{pixels}.scn"
    path.write_text(
        f'<Scene><Camera xResolution="{width}" yResolution="{height}">'
        '<LookAt><From y="-5" z="2"/></LookAt></Camera>'
        '<PointLight><Position x="3" y="-3" z="5"/></PointLight>'
        '<Sphere/><Plane><Frame><position z="-1"/></Frame></Plane></Scene>'
    )
    return path, width * height


def _tenfold(unit: str, write: Writer, count: int, rounds: int) -> Iterator[Finding]:
    (small_scene, few), (large_scene, many) = write(count // 10), write(count)
    command = [str(lancer.PROGRAM), "render", "--mode", "classic", "--samples", "1"]
    small, large = race([[*command, str(small_scene)], [*command, str(large_scene)]], rounds)
    most = MOST_GROWTH * many / few
    for measure, before, after, form in (
        ("time", small.seconds, large.seconds, "{:.2f} s"),
        ("memory", small.megabytes, large.megabytes, "{:.0f} MB"),
    ):
        figures = f"{after / before:.1f}x ({form.format(after)} and {form.format(before)})"
        subject = f"growth: {measure} of {count:,} {unit}"
        yield Finding(subject, figures, f"{most:.0f}x", after / before <= most)


def growth(rounds: int) -> Iterator[Finding]:
    yield from _tenfold("triangles", terrain, 10_000_000, rounds)
    yield from _tenfold("objects", _lattice, 1_000_000, rounds)
    yield from _tenfold("pixels", _poster, 15_360 * 8_640, rounds)


ENTRIES = {"growth": growth}
