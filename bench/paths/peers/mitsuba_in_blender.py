"""Builds a Mitsuba scene in Blender, in the file's own axes.

It covers what the interiors of the `guided` entry use, and fails on any other plugin.
"""

import math
import xml.etree.ElementTree as ET
from pathlib import Path
from typing import Any

import bpy
import numpy as np


def child(element: ET.Element, name: str) -> ET.Element | None:
    """Version 0.5 writes `toWorld` where later ones write `to_world`."""
    spellings = (name, name.replace("_", ""))
    return next((each for each in element if each.get("name", "").lower() in spellings), None)


def text(element: ET.Element, name: str, default: str = "") -> str:
    found = child(element, name)
    return default if found is None else found.attrib["value"]


def numbers(values: str) -> list[float]:
    return [float(each) for each in values.replace(",", " ").split()]


def to_world(element: ET.Element) -> Any:
    transform = child(element, "to_world")
    assert transform is not None
    (matrix,) = transform
    return np.reshape(numbers(matrix.attrib["value"]), (4, 4))


def blender_matrix(rows: Any) -> Any:
    import mathutils  # It exists only once bpy has been imported.

    return mathutils.Matrix(rows.tolist())


class Shaders:
    """Fills one tree of nodes. A value is either a constant or a node's output."""

    def __init__(self, tree: Any, folder: Path) -> None:
        self.tree, self.folder = tree, folder

    def node(self, kind: str, inputs: dict[Any, Any], **settings: Any) -> Any:
        node = self.tree.nodes.new(f"ShaderNode{kind}")
        for name, setting in settings.items():
            setattr(node, name, setting)
        for key, value in inputs.items():
            socket = node.inputs[key]
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, socket)
            elif socket.type == "RGBA":
                socket.default_value = [*value, 1]
            else:
                is_averaged = socket.type == "VALUE"
                socket.default_value = float(np.mean(value)) if is_averaged else value
        return node.outputs[0]

    def output_of(self, kind: str, name: str) -> Any:
        return self.node(kind, {}).node.outputs[name]

    def image(self, element: ET.Element) -> Any:
        image = bpy.data.images.load(str(self.folder / text(element, "filename")))
        image.alpha_mode = "NONE"
        return image

    def checkerboard(self, texture: ET.Element) -> Any:
        scale = texture.find("transform/scale")
        assert scale is not None
        across, down = (2 * float(scale.attrib[axis]) for axis in "xy")
        # Mitsuba turns a mesh's v upside down. In Blender's odd layers, even squares are the first.
        uv = self.output_of("TexCoord", "UV")
        operands = {0: uv, 1: [across, -down, 0], 2: [0, down, 1.5]}
        place = self.node("VectorMath", operands, operation="MULTIPLY_ADD")
        even, odd = (self.color(texture, name) for name in ("color0", "color1"))
        return self.node("TexChecker", {"Vector": place, "Color1": even, "Color2": odd, "Scale": 1})

    def color(self, element: ET.Element, name: str) -> Any:
        found = child(element, name)
        if found is None:
            return [1, 1, 1]
        if found.tag == "rgb":
            return numbers(found.attrib["value"])
        if found.attrib["type"] == "checkerboard":
            return self.checkerboard(found)
        return self.node("TexImage", {}, image=self.image(found))

    def conductor(self, bsdf: ET.Element, roughness: float) -> Any:
        tint = self.color(bsdf, "specular_reflectance")
        facets = text(bsdf, "distribution", "beckmann").upper()
        if text(bsdf, "material") == "none":
            inputs = {"Color": tint, "Roughness": roughness}
            return self.node("BsdfAnisotropic", inputs, distribution=facets)
        index, extinction = (self.color(bsdf, name) for name in ("eta", "k"))
        metal = self.node(
            "BsdfMetallic",
            {"IOR": index, "Extinction": extinction, "Roughness": roughness},
            fresnel_type="PHYSICAL_CONDUCTOR",
            distribution=facets,
        )
        return self.node("MixShader", {0: tint, 2: metal})

    def bsdf(self, bsdf: ET.Element) -> Any:
        roughness = math.sqrt(float(text(bsdf, "alpha", "0")))
        inner = [self.bsdf(each) for each in bsdf.findall("bsdf")]
        match kind := bsdf.attrib["type"]:
            case "twosided":
                return inner[0]
            case "mask":
                clear = self.node("BsdfTransparent", {})
                opacity = self.color(bsdf, "opacity")
                return self.node("MixShader", {0: opacity, 1: clear, 2: inner[0]})
            case "diffuse":
                return self.node("BsdfDiffuse", {"Color": self.color(bsdf, "reflectance")})
            case "dielectric":
                index = float(text(bsdf, "int_ior")) / float(text(bsdf, "ext_ior"))
                return self.node("BsdfGlass", {"Color": [1, 1, 1], "Roughness": 0, "IOR": index})
            case "conductor" | "roughconductor":
                return self.conductor(bsdf, roughness)
            case "blendbsdf":
                weight = float(text(bsdf, "weight"))
                return self.node("MixShader", {0: weight, 1: inner[0], 2: inner[1]})
        raise SystemExit(f"no Blender material stands for Mitsuba's {kind}")

    def emission(self, emitter: ET.Element) -> Any:
        light = self.node("Emission", {"Color": self.color(emitter, "radiance")})
        return self.node("MixShader", {0: self.output_of("NewGeometry", "Backfacing"), 1: light})

    def sky(self, emitter: ET.Element) -> Any:
        # Mitsuba's image has y up and -z at its edge, and Blender's has z up and -x there.
        turn = blender_matrix(np.eye(3)[[2, 0, 1]] @ to_world(emitter)[:3, :3].T).to_euler()
        ray = self.output_of("TexCoord", "Generated")
        direction = self.node("Mapping", {"Vector": ray, "Rotation": turn})
        return self.node("TexEnvironment", {"Vector": direction}, image=self.image(emitter))


def make_material(bsdf: ET.Element, emitter: ET.Element | None, folder: Path) -> Any:
    material = bpy.data.materials.new(bsdf.attrib["id"])
    material.cycles.emission_sampling = "FRONT"
    shaders = Shaders(material.node_tree, folder)
    surface = shaders.bsdf(bsdf)
    if emitter is not None:
        surface = shaders.node("AddShader", {0: surface, 1: shaders.emission(emitter)})
    material.node_tree.links.new(surface, material.node_tree.nodes["Material Output"].inputs[0])
    return material


def add_shape(shape: ET.Element, material: Any, folder: Path) -> None:
    if shape.attrib["type"] == "rectangle":
        bpy.ops.mesh.primitive_plane_add(size=2)
    else:
        file = str(folder / text(shape, "filename"))
        bpy.ops.wm.obj_import(filepath=file, use_split_objects=False)
    (added,) = bpy.context.selected_objects
    added.matrix_world = blender_matrix(to_world(shape))
    added.data.materials.clear()
    added.data.materials.append(material)
    if text(shape, "face_normals") == "true":
        if normals := added.data.attributes.get("custom_normal"):
            added.data.attributes.remove(normals)
        added.data.shade_flat()


def add_camera(sensor: ET.Element) -> None:
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "HORIZONTAL"
    lens.angle_x = math.radians(float(text(sensor, "fov")))
    lens.clip_start = 0.01
    camera = bpy.context.scene.camera = bpy.data.objects.new("camera", lens)
    # Mitsuba's looks along +z, and Blender's along -z.
    camera.matrix_world = blender_matrix(to_world(sensor) @ np.diag([-1, 1, -1, 1]))
    bpy.context.scene.collection.objects.link(camera)


def build(file: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = ET.parse(file).getroot()
    bsdfs = {bsdf.attrib["id"]: bsdf for bsdf in scene.findall("bsdf")}
    materials = {name: make_material(bsdf, None, file.parent) for name, bsdf in bsdfs.items()}
    for shape in scene.findall("shape"):
        (name,) = (reference.attrib["id"] for reference in shape.findall("ref"))
        material = materials[name]
        if (emitter := shape.find("emitter")) is not None:
            material = make_material(bsdfs[name], emitter, file.parent)
        add_shape(shape, material, file.parent)
    for emitter in scene.findall("emitter"):
        world = bpy.context.scene.world = bpy.data.worlds.new("sky")
        sky = Shaders(world.node_tree, file.parent).sky(emitter)
        world.node_tree.links.new(sky, world.node_tree.nodes["Background"].inputs[0])
    (sensor,) = scene.findall("sensor")
    add_camera(sensor)
