"""Renders a scene with Cycles, inside Blender or with its Python module."""

import array
import math
from pathlib import Path
from typing import Any

import bpy
import mathutils

from bench.paths.peers import job


def set_if_known(settings: Any, **values: Any) -> None:
    """For the settings that only some versions of Blender have."""
    for name, value in values.items():
        if hasattr(settings, name):
            setattr(settings, name, value)


def add_node(tree: Any, kind: str, **inputs: Any) -> Any:
    node = tree.nodes.new(f"ShaderNode{kind}")
    for name, value in inputs.items():
        node.inputs[name].default_value = [*value, 1] if isinstance(value, list) else value
    return node


def image_from(file: str) -> Any:
    width, height, data = job.read_image(file)
    is_float = file.endswith(".pfm")
    colors = array.array("f", data if is_float else (level / 255 for level in data))
    values = array.array("f", [1]) * (4 * width * height)
    for channel in range(3):
        values[channel::4] = colors[channel::3]
    image = bpy.data.images.new(file, width, height, float_buffer=is_float)
    image.pixels.foreach_set(values)
    return image


def diffuse_shader(tree: Any, fields: job.Fields) -> Any:
    shader = add_node(tree, "BsdfDiffuse", Color=fields["diffuse"])
    if fields["texture"]:
        texture = add_node(tree, "TexImage")
        texture.image = image_from(fields["texture"])
        product = add_node(tree, "VectorMath")
        product.operation = "MULTIPLY"
        product.inputs[1].default_value = fields["diffuse"]
        tree.links.new(texture.outputs[0], product.inputs[0])
        tree.links.new(product.outputs[0], shader.inputs["Color"])
    return shader


def shader_for(tree: Any, fields: job.Fields) -> Any:
    if fields["glass_index"]:
        return add_node(tree, "BsdfGlass", Color=[1, 1, 1], IOR=fields["glass_index"], Roughness=0)
    if any(fields["emission"]):
        return add_node(tree, "Emission", Color=fields["emission"])
    if not any(fields["gloss"]):
        return diffuse_shader(tree, fields)
    gloss = add_node(tree, "BsdfGlossy", Color=fields["gloss"], Roughness=fields["alpha"] ** 0.5)
    gloss.distribution = "GGX"
    if not any(fields["diffuse"]):
        return gloss
    both = add_node(tree, "AddShader")
    tree.links.new(gloss.outputs[0], both.inputs[0])
    tree.links.new(diffuse_shader(tree, fields).outputs[0], both.inputs[1])
    return both


def material_for(fields: job.Fields) -> Any:
    material = bpy.data.materials.new("material")
    material.use_nodes = True
    tree = material.node_tree
    tree.links.new(shader_for(tree, fields).outputs[0], tree.nodes["Material Output"].inputs[0])
    set_if_known(material.cycles, emission_sampling="FRONT")
    return material


def add_object(data: Any, location: Any = (0, 0, 0)) -> Any:
    placed = bpy.data.objects.new("object", data)
    placed.location = location
    bpy.context.scene.collection.objects.link(placed)
    return placed


def add_part(part: job.Fields) -> None:
    def triples(values: list[Any]) -> list[list[Any]]:
        return [values[i : i + 3] for i in range(0, len(values), 3)]

    source = job.read_mesh(part["file"])
    mesh = bpy.data.meshes.new(part["file"])
    mesh.from_pydata(triples(source.positions), [], triples(source.triangles))
    mesh.polygons.foreach_set("use_smooth", [bool(source.normals)] * len(mesh.polygons))
    if part["material"]["texture"]:
        uvs = [source.uvs[2 * corner + i] for corner in source.triangles for i in (0, 1)]
        mesh.uv_layers.new().data.foreach_set("uv", uvs)
    mesh.materials.append(material_for(part["material"]))
    add_object(mesh)


def add_bulb(bulb: job.Fields) -> None:
    """A lamp, which Cycles samples best, and a ball that only the camera sees."""
    lamp = bpy.data.lights.new("bulb", "POINT")
    lamp.shadow_soft_size = bulb["radius"]
    lamp.energy = bulb["radiance"] * (2 * math.pi * bulb["radius"]) ** 2
    set_if_known(lamp, use_soft_falloff=False)
    add_object(lamp, bulb["center"]).visible_camera = False
    bpy.ops.mesh.primitive_ico_sphere_add(
        subdivisions=5, radius=bulb["radius"], location=bulb["center"]
    )
    ball = bpy.context.object
    ball.visible_diffuse = ball.visible_glossy = ball.visible_shadow = False
    material = material_for({"glass_index": None, "emission": [bulb["radiance"]] * 3})
    set_if_known(material.cycles, sample_as_light=False, emission_sampling="NONE")
    ball.data.materials.append(material)


def add_sky(file: str) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    world.use_nodes = True
    texture = add_node(world.node_tree, "TexEnvironment")
    texture.image = image_from(file)
    world.node_tree.links.new(texture.outputs[0], world.node_tree.nodes["Background"].inputs[0])


def set_up(fields: job.Fields) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    for part in fields["parts"]:
        add_part(part)
    for bulb in fields["bulbs"]:
        add_bulb(bulb)
    if fields["sky"]:
        add_sky(fields["sky"])
    scene.camera = add_object(bpy.data.cameras.new("camera"), fields["eye"])
    scene.camera.data.sensor_fit = "VERTICAL"
    scene.camera.data.angle_y = math.radians(fields["field_of_view"])
    view = mathutils.Vector(fields["target"]) - mathutils.Vector(fields["eye"])
    scene.camera.rotation_euler = view.to_track_quat("-Z", "Y").to_euler()

    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = fields["size"]
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.exr_codec = "NONE"
    cycles = scene.cycles
    # Cycles does not count the bounce that gives direct light.
    cycles.max_bounces = cycles.diffuse_bounces = fields["bounces"] - 1
    cycles.glossy_bounces = cycles.transmission_bounces = fields["bounces"] - 1
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = cycles.blur_glossy = 0
    set_if_known(cycles, use_light_tree=fields["has_many_lights"])
    cycles.pixel_filter_type = "BOX"


def render(samples: int, seed: int) -> None:
    bpy.context.scene.cycles.samples = samples
    bpy.context.scene.cycles.seed = seed
    bpy.ops.render.render()


def pixels() -> bytes:
    exr = str(Path("cycles.exr").resolve())
    bpy.data.images["Render Result"].save_render(exr)
    values = array.array("f", bpy.data.images.load(exr).pixels[:])
    del values[3::4]
    return values.tobytes()


set_up(job.read_scene())
job.run(render, pixels)
