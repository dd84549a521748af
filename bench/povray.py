"""Writes a scene for POV-Ray, and gives the command that renders it."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

from bench.model import Boolean, Box, Cylinder, Floor, Material, Scene, Shape, Sphere, Vector

PROGRAM = "povray"


def _vector(vector: Vector) -> str:
    return "<{},{},{}>".format(*vector)


def _texture(material: Material) -> str:
    """With these settings, POV-Ray's finish is the same formula as Lancer's classic mode."""
    return (
        f"texture {{ pigment {{ rgb {_vector(material.diffuse)} }} finish {{ ambient 1 diffuse 1 "
        f"phong {material.specular} phong_size {material.exponent} "
        f"reflection {material.mirror} }} }}"
    )


def _shape(shape: Shape, texture: str = "") -> str:
    match shape:
        case Sphere(center, radius):
            body = f"sphere {{ {_vector(center)}, {radius}"
        case Box((x, y, z), (width, depth, height)):
            low = (x - width / 2, y - depth / 2, z - height / 2)
            high = (x + width / 2, y + depth / 2, z + height / 2)
            body = f"box {{ {_vector(low)}, {_vector(high)}"
        case Cylinder((x, y, z), radius, height):
            body = f"cylinder {{ {_vector((x, y, z))}, {_vector((x, y, z + height))}, {radius}"
        case Floor(height):
            body = f"plane {{ z, {height}"
        case Boolean(operation, operands):
            body = f"{operation.lower()} {{\n{''.join(map(_shape, operands))}"
    return f"{body} {texture} }}\n"


def _lines(scene: Scene) -> Iterator[str]:
    width, height = scene.size
    yield "#version 3.7;\n"
    yield f"global_settings {{ assumed_gamma 1 max_trace_level {scene.depth} "
    yield f"ambient_light rgb {scene.ambient} }}\n"
    # A negative `right` makes POV-Ray's space right-handed.
    focal_length = 0.5 / math.tan(math.radians(scene.field_of_view) / 2)
    yield f"camera {{ location {_vector(scene.eye)} direction z*{focal_length} up y "
    yield f"right -x*{width / height} sky z look_at {_vector(scene.target)} }}\n"
    for light in scene.lights:
        yield f"light_source {{ {_vector(light.position)} rgb {light.level} }}\n"
    # Declared once, since POV-Ray parses a name much faster than a texture.
    names: dict[Material, str] = {}
    for shape, material in scene.objects:
        if material not in names:
            names[material] = f"Look{len(names)}"
            yield f"#declare {names[material]} = {_texture(material)}\n"
        yield _shape(shape, f"texture {{ {names[material]} }}")


def prepare(scene: Scene, image: Path) -> list[str]:
    source = image.with_suffix(".pov")
    with source.open("w") as file:
        file.writelines(_lines(scene))
    width, height = scene.size
    options = [f"+W{width}", f"+H{height}", "-A", "-D", "-V", "+FN8", "File_Gamma=1"]
    threads = f"+WT{os.process_cpu_count()}"
    return [PROGRAM, f"+I{source.name}", f"+O{image.name}", *options, threads]
