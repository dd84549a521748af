"""Writes a scene for Lancer, and gives the command that renders it."""

import os
from collections.abc import Iterator
from pathlib import Path

from bench.model import Boolean, Box, Cylinder, Floor, Material, Scene, Shape, Sphere, Vector

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("LANCER_PROGRAM", ROOT / "build/bin/lancer")).resolve()


def xyz(vector: Vector) -> str:
    return 'x="{}" y="{}" z="{}"'.format(*vector)


def rgb(color: Vector) -> str:
    return 'red="{}" green="{}" blue="{}"'.format(*color)


def grey(level: float) -> str:
    return rgb((level, level, level))


def _material(material: Material) -> str:
    text = f"<Material><DiffuseColor {rgb(material.diffuse)}/>"
    if material.specular:
        text += f'<SpecularColor {grey(material.specular)} exponent="{material.exponent}"/>'
    if material.mirror:
        text += f"<ReflectiveColor {grey(material.mirror)}/>"
    return text + "</Material>"


def _shape(shape: Shape, material: str = "") -> str:
    def element(tag: str, attributes: str, position: Vector) -> str:
        frame = f"<Frame><position {xyz(position)}/></Frame>"
        return f"<{tag} {attributes}>{material}{frame}</{tag}>\n"

    match shape:
        case Sphere(center, radius):
            return element("Sphere", f'radius="{radius}"', center)
        case Box(center, (width, depth, height)):
            return element("Box", f'width="{width}" depth="{depth}" height="{height}"', center)
        case Cylinder(base, radius, height):
            return element("Cylinder", f'radius="{radius}" height="{height}"', base)
        case Floor(height):
            return element("Plane", "", (0, 0, height))
        case Boolean(operation, operands):
            return f"<{operation}>{material}\n{''.join(map(_shape, operands))}</{operation}>\n"
    raise TypeError(shape)


def camera(eye: Vector, target: Vector, field_of_view: float, size: tuple[int, int]) -> str:
    return (
        f'<Camera fieldOfView="{field_of_view}deg" xResolution="{size[0]}" yResolution="{size[1]}">'
        f"<LookAt><From {xyz(eye)}/><To {xyz(target)}/></LookAt></Camera>\n"
    )


def _lines(scene: Scene) -> Iterator[str]:
    yield f'<Scene>\n<Render depth="{scene.depth}"/>\n'
    yield camera(scene.eye, scene.target, scene.field_of_view, scene.size)
    yield f"<AmbientLight><Color {grey(scene.ambient)}/></AmbientLight>\n"
    for light in scene.lights:
        yield f"<PointLight><Position {xyz(light.position)}/>"
        yield f"<Color {grey(light.level)}/></PointLight>\n"
    for shape, material in scene.objects:
        yield _shape(shape, _material(material))
    yield "</Scene>\n"


def prepare(scene: Scene, image: Path) -> list[str]:
    source = image.with_suffix(".scn")
    with source.open("w") as file:
        file.writelines(_lines(scene))
    return [str(PROGRAM), "render", source.name, "-o", image.name]
