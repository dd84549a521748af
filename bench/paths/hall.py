"""2,000 small lights of four colours among the pillars of a hall, as a glTF file. +Y is up."""

import base64
import json
from pathlib import Path
from typing import Any

import numpy as np

from bench.model import Vector
from bench.paths.meshes import Mesh, box, joined, quad, tetrahedron
from bench.paths.view import View

VIEW = View((0, 1.8, 12.5), (1, 1.5, 0), 45)
BOUNCES = 4
RADIANCES: list[Vector] = [(120, 40, 15), (20, 100, 30), (25, 50, 160), (90, 80, 50)]
STRENGTH = "KHR_materials_emissive_strength"

type Fields = dict[str, Any]


def _material(grey: float, radiance: Vector | None = None) -> Fields:
    surface = {"baseColorFactor": [grey, grey, grey, 1], "metallicFactor": 0}
    material: Fields = {"pbrMetallicRoughness": surface}
    if radiance:
        material["emissiveFactor"] = [channel / max(radiance) for channel in radiance]
        material["extensions"] = {STRENGTH: {"emissiveStrength": max(radiance)}}
    return material


def _parts() -> list[tuple[Mesh, Fields]]:
    x, y, z = (26, 0, 0), (0, 4, 0), (0, 0, 26)
    room = [quad((-13, 0, -13), z, x), quad((-13, 4, -13), x, z), quad((-13, 0, -13), x, y)]
    pillars = [
        box((3 * i + 1, 0, 3 * j - 0.5), (0.5, 4, 0.5)) for i in range(-4, 4) for j in range(-3, 4)
    ]
    places = np.random.default_rng(4).uniform((-12, 0.3, -12), (12, 3.7, 12), (4, 500, 3))
    lights = [
        (joined(tetrahedron(place, 0.03) for place in group), _material(0, radiance))
        for group, radiance in zip(places, RADIANCES, strict=True)
    ]
    return [(joined(room + pillars), _material(0.73)), *lights]


def write(path: Path) -> Path:
    keys = ("buffers", "bufferViews", "accessors", "materials", "meshes", "nodes")
    lists: dict[str, list[Fields]] = {key: [] for key in keys}
    for i, (mesh, material) in enumerate(_parts()):
        corners = mesh.positions[mesh.triangles.ravel()].astype("<f4")
        uri = f"data:application/octet-stream;base64,{base64.b64encode(corners.data).decode()}"
        bounds = {"min": corners.min(axis=0).tolist(), "max": corners.max(axis=0).tolist()}
        layout = {"componentType": 5126, "type": "VEC3", "count": len(corners)}
        lists["buffers"].append({"uri": uri, "byteLength": corners.nbytes})
        lists["bufferViews"].append({"buffer": i, "byteLength": corners.nbytes})
        lists["accessors"].append({"bufferView": i, **layout, **bounds})
        lists["materials"].append(material)
        lists["meshes"].append({"primitives": [{"attributes": {"POSITION": i}, "material": i}]})
        lists["nodes"].append({"mesh": i})
    scenes = [{"nodes": list(range(len(lists["nodes"])))}]
    header = {"asset": {"version": "2.0"}, "extensionsUsed": [STRENGTH], "scene": 0}
    path.write_text(json.dumps({**header, "scenes": scenes, **lists}))
    return path
