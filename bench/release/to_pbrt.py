"""Converts a Mitsuba scene to pbrt's format, since the release reads only that.

It covers what the three interiors use. Both versions render the converted file, so a material need
only be of the same kind and cost as Mitsuba's.
"""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from bench.paths.meshes import Array, Mesh, quad, write_ply

MIRROR_X = np.diag([-1.0, 1, 1, 1])
# Mitsuba's sky has +Y at the top and starts at -Z. pbrt's has +Z at the top and starts at +X.
MITSUBA_FROM_PBRT_SKY = np.array([[0.0, 1, 0, 0], [0, 0, 1, 0], [-1, 0, 0, 0], [0, 0, 0, 1]])

type Element = ElementTree.Element


def _parse(source: Path) -> Element:
    """With the defaults filled in, and the camel case of old files turned into snake case."""
    root = ElementTree.parse(source).getroot()
    defaults = {f"${each.get('name')}": each.attrib["value"] for each in root.iter("default")}
    for element in root.iter():
        element.attrib = {key: defaults.get(text, text) for key, text in element.items()}
        if name := element.get("name"):
            element.set("name", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower())
    return root


def _child(element: Element, path: str) -> Element:
    found = element.find(path)
    if found is None:
        raise SystemExit(f"<{element.tag} {element.attrib}> needs a {path} to be converted")
    return found


def _value(element: Element, name: str, otherwise: str = "") -> str:
    found = element.find(f"*[@name='{name}']")
    return otherwise if found is None else found.attrib["value"].replace(",", "")


def _to_world(element: Element) -> Array:
    numbers = _child(element, "transform/matrix").attrib["value"]
    return np.array(numbers.split(), dtype=float).reshape(4, 4)


def _transform(matrix: Array) -> str:
    return f"Transform [{' '.join(f'{x:.9g}' for x in matrix.T.flat)}]"


def _read_obj(path: Path, keep_normals: bool) -> Mesh:
    """One of triangles, whose corners all have a position, a (u, v) and a normal."""
    rows: dict[str, list[list[str]]] = {"v": [], "vt": [], "vn": [], "f": []}
    for words in map(str.split, path.read_text().splitlines()):
        if words and words[0] in rows:
            rows[words[0]].append(words[1:])
    corners = np.array([corner.split("/") for face in rows["f"] for corner in face], dtype=int)
    vertices, indices = np.unique(corners - 1, axis=0, return_inverse=True)
    positions, uvs, normals = (
        np.array(rows[key], dtype=float)[vertices[:, column]]
        for column, key in enumerate(("v", "vt", "vn"))
    )
    return Mesh(positions, indices.reshape(-1, 3), uvs[:, :2], normals if keep_normals else None)


class _Converter:
    def __init__(self, source: Path, folder: Path) -> None:
        self.root = _parse(source)
        self.source = source.resolve().parent
        self.folder = folder
        self.textures: list[str] = []

    def file(self, element: Element) -> Path:
        return self.source / _value(element, "filename")

    def texture(self, texture: Element, kind: str) -> str:
        if texture.get("type") == "checkerboard":
            # Mitsuba has two squares to a unit, and turns an OBJ's v over, which swaps them.
            scale = _child(texture, "transform/scale").attrib
            body = (
                f'"checkerboard" "float uscale" {2 * float(scale["x"])}'
                f' "float vscale" {2 * float(scale["y"])}'
                f' "rgb tex1" [{_value(texture, "color1")}]'
                f' "rgb tex2" [{_value(texture, "color0")}]'
            )
        else:
            lookup = "point" if _value(texture, "filter_type") == "nearest" else "bilinear"
            body = f'"imagemap" "string filename" "{self.file(texture)}" "string filter" "{lookup}"'
        name = f"texture-{len(self.textures)}"
        self.textures.append(f'Texture "{name}" "{kind}" {body}')
        return name

    def reflectance(self, bsdf: Element, name: str) -> str:
        if (texture := bsdf.find(f"texture[@name='{name}']")) is not None:
            return f'"texture reflectance" "{self.texture(texture, "spectrum")}"'
        return f'"rgb reflectance" [{_value(bsdf, name, "1 1 1")}]'

    def material(self, bsdf: Element) -> str:
        alpha = float(_value(bsdf, "alpha", "0"))
        rough = '"bool remaproughness" false "float roughness"'
        index = float(_value(bsdf, "int_ior", "1.5")) / float(_value(bsdf, "ext_ior", "1"))
        match bsdf.get("type"):
            case "twosided" | "mask":
                return self.material(_child(bsdf, "bsdf"))
            case "diffuse":
                return f'"diffuse" {self.reflectance(bsdf, "reflectance")}'
            case "roughplastic":
                color = self.reflectance(bsdf, "diffuse_reflectance")
                return f'"coateddiffuse" {color} {rough} {alpha} "float eta" {index}'
            case "conductor" | "roughconductor":
                color = self.reflectance(bsdf, "specular_reflectance")
                # Without an index it is a perfect mirror.
                eta, k = _value(bsdf, "eta", "1 1 1"), _value(bsdf, "k", "1000 1000 1000")
                return f'"conductor" {color} {rough} {alpha} "rgb eta" [{eta}] "rgb k" [{k}]'
            case "dielectric":
                return f'"dielectric" "float eta" {index}'
            case "principled":  # Only pbrt-v3 has it, but Lancer reads the two versions mixed.
                color = self.reflectance(bsdf, "base_color").replace(' reflectance"', ' color"')
                numbers = (f'"float {n}" {_value(bsdf, n)}' for n in ("metallic", "roughness"))
                return f'"disney" {color} {" ".join(numbers)}'
        raise SystemExit(f"The material {bsdf.get('type')} cannot be converted")

    def geometry(self, shape: Element, number: int) -> str:
        match shape.get("type"):
            case "disk" | "sphere" as kind:
                return f'Shape "{kind}"'
            case "rectangle":
                mesh = quad((-1, -1, 0), (2, 0, 0), (0, 2, 0))
            case "obj":
                mesh = _read_obj(self.file(shape), _value(shape, "face_normals") != "true")
            case kind:
                raise SystemExit(f"The shape {kind} cannot be converted")
        write_ply(self.folder / f"{number}.ply", mesh)
        return f'Shape "plymesh" "string filename" "{number}.ply"'

    def shape(self, shape: Element, number: int) -> Iterator[str]:
        reference = shape.find("ref")
        if reference is None:
            bsdf = _child(shape, "bsdf")
        else:
            bsdf = _child(self.root, f"bsdf[@id='{reference.get('id')}']")
        yield "AttributeBegin"
        yield _transform(_to_world(shape))
        yield f"Material {self.material(bsdf)}"
        if (emitter := shape.find("emitter")) is not None:
            yield f'AreaLightSource "diffuse" "rgb L" [{_value(emitter, "radiance")}]'
        if (medium := shape.find("medium")) is not None:
            yield f'MakeNamedMedium "medium-{number}" "string type" "homogeneous"'
            yield f'  "rgb sigma_a" [{_value(medium, "sigma_t")}] "rgb sigma_s" [0 0 0]'
            yield f'MediumInterface "medium-{number}" ""'
        yield self.geometry(shape, number)
        if bsdf.get("type") == "mask":
            yield f'  "texture alpha" "{self.texture(_child(bsdf, "texture"), "float")}"'
        yield "AttributeEnd"

    def view(self) -> Iterator[str]:
        sensor = _child(self.root, "sensor")
        width, height = (int(_value(_child(sensor, "film"), side)) for side in ("width", "height"))
        # Mitsuba's angle spans the width, and pbrt's the shorter side.
        tangent = math.tan(math.radians(float(_value(sensor, "fov"))) / 2) * min(1, height / width)
        yield _transform(np.linalg.inv(_to_world(sensor) @ MIRROR_X))
        yield f'Camera "perspective" "float fov" {2 * math.degrees(math.atan(tangent))}'
        yield f'Film "rgb" "integer xresolution" {width} "integer yresolution" {height}'
        yield 'PixelFilter "box"'

    def skies(self) -> Iterator[str]:
        for sky in self.root.findall("emitter[@type='envmap']"):
            yield _transform(_to_world(sky) @ MITSUBA_FROM_PBRT_SKY)
            yield f'LightSource "infinite" "string filename" "{self.file(sky)}"'


def convert(source: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    converter = _Converter(source, folder)
    shapes = enumerate(converter.root.findall("shape"))
    objects = [line for number, shape in shapes for line in converter.shape(shape, number)]
    lines = [*converter.view(), "WorldBegin", *converter.textures, *objects, *converter.skies()]
    scene = folder / "scene.pbrt"
    scene.write_text("\n".join(lines) + "\n")
    return scene
