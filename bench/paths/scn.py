"""Writes a path-traced scene for Lancer."""

from collections.abc import Iterator
from pathlib import Path

from bench.lancer import camera, grey, rgb, xyz
from bench.paths.model import Material, Scene


def _material(material: Material) -> str:
    if material.glass_index:
        clear = f"<TransparentColor {grey(1)}/>"
        return f'<Material refraction_index="{material.glass_index}">{clear}</Material>'
    if any(material.gloss) and not any(material.diffuse):
        # A metal with so large an index reflects everything, at any angle.
        index = f"<Eta {grey(1)}/><K {grey(1000)}/>"
        surface = f'<Surface metallic="1" roughness="{material.alpha**0.5}">{index}</Surface>'
        return f"<Material><DiffuseColor {rgb(material.gloss)}/>{surface}</Material>"
    texture = f'<Texture file="{material.texture}" filter="linear"/>' if material.texture else ""
    return (
        f"<Material><DiffuseColor {rgb(material.diffuse)}/>{texture}"
        f'<SpecularColor {rgb(material.gloss)} exponent="{(1 / material.alpha**2 - 1) / 2}"/>'
        f"<EmissiveColor {rgb(material.emission)}/></Material>"
    )


def _lines(scene: Scene) -> Iterator[str]:
    yield f'<Scene>\n<Render mode="path" depth="{scene.bounces}" filter="box"/>\n'
    yield camera(scene.eye, scene.target, scene.field_of_view, scene.size)
    for part in scene.parts:
        yield f'<Mesh file="{part.file}" creaseAngle="0">{_material(part.material)}</Mesh>\n'
    for bulb in scene.bulbs:
        yield f'<Sphere radius="{bulb.radius}"><Frame><position {xyz(bulb.center)}/></Frame>'
        yield f"<Material><EmissiveColor {grey(bulb.radiance)}/></Material></Sphere>\n"
    if scene.sky:
        yield f'<EnvironmentLight file="{scene.sky}"/>\n'
    yield "</Scene>\n"


def write(scene: Scene, path: Path) -> None:
    path.write_text("".join(_lines(scene)))
