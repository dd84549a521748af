"""Renders with Cycles: a glTF file through Blender's own importer, or a Mitsuba scene."""

import math
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from bench.paths.peers import job, mitsuba_in_blender


def hide_back_faces(material: Any, shader: Any) -> None:
    tree, alpha = material.node_tree, shader.inputs["Alpha"]
    front_only = tree.nodes.new("ShaderNodeMath")
    front_only.operation, front_only.use_clamp = "SUBTRACT", True
    front_only.inputs[0].default_value = alpha.default_value
    if alpha.links:
        tree.links.new(alpha.links[0].from_socket, front_only.inputs[0])
    geometry = tree.nodes.new("ShaderNodeNewGeometry")
    tree.links.new(geometry.outputs["Backfacing"], front_only.inputs[1])
    tree.links.new(front_only.outputs[0], alpha)


def adapt(material: Any, is_timed: bool) -> None:
    """Makes up for what glTF means and the importer does not tell Cycles."""
    shader = material.node_tree.nodes.get("Principled BSDF")
    if not shader or not material.use_backface_culling:
        return
    # The light tree then wastes no samples on the back of an emitter.
    if shader.inputs["Emission Strength"].default_value > 0:
        material.cycles.emission_sampling = "FRONT"
    # In a race, only where back faces show through: it slows the shadows of opaque materials.
    transmission = shader.inputs["Transmission Weight"]
    is_glass = transmission.is_linked or transmission.default_value > 0
    if material.surface_render_method == "BLENDED" or not (is_timed or is_glass):
        hide_back_faces(material, shader)


def grey_plastic() -> Any:
    """What Lancer gives a mesh that has no material."""
    material = bpy.data.materials.new("default")
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (0.25, 0.25, 0.25, 1)
    inputs["Roughness"].default_value = 0.4
    return material


def import_model(file: str, is_timed: bool) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(
        filepath=file, disable_bone_shape=True, export_import_convert_lighting_mode="COMPAT"
    )
    # The importer starts the first animation, and Lancer shows a model at rest.
    for armature in bpy.data.armatures:
        armature.pose_position = "REST"
    for material in bpy.data.materials:
        adapt(material, is_timed)
    default = grey_plastic()
    for mesh in bpy.data.meshes:
        if not mesh.materials:
            mesh.materials.append(default)


def add_sky(file: str) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    texture = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = bpy.data.images.load(file)
    world.node_tree.links.new(texture.outputs[0], world.node_tree.nodes["Background"].inputs[0])


def add_camera(view: job.Fields) -> None:
    import mathutils  # It exists only once bpy has been imported.

    eye, target = (mathutils.Vector((x, -z, y)) for x, y, z in (view["eye"], view["target"]))
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(view["field_of_view"])
    lens.clip_start, lens.clip_end = 1e-3 * (target - eye).length, 1e3 * (target - eye).length
    camera = bpy.context.scene.camera = bpy.data.objects.new("camera", lens)
    camera.location = eye
    camera.rotation_euler = (target - eye).to_track_quat("-Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(camera)


def configure(subject: job.Fields) -> None:
    output, cycles = bpy.context.scene.render, bpy.context.scene.cycles
    output.engine = "CYCLES"
    output.resolution_x, output.resolution_y = subject["size"]
    output.threads_mode, output.threads = "FIXED", subject["threads"]
    output.use_persistent_data = True
    output.image_settings.file_format = "OPEN_EXR"
    output.image_settings.exr_codec = "NONE"
    # Cycles does not count the bounce that gives direct light.
    cycles.max_bounces = cycles.diffuse_bounces = subject["bounces"] - 1
    cycles.glossy_bounces = cycles.transmission_bounces = subject["bounces"] - 1
    cycles.transparent_max_bounces = 64
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = cycles.blur_glossy = 0
    cycles.pixel_filter_type = "BOX"
    cycles.use_guiding = subject["is_guided"]


def timed(samples: int, seed: int) -> float:
    bpy.context.scene.cycles.samples = samples
    bpy.context.scene.cycles.seed = seed
    # With persistent data, a render otherwise keeps the samples and the seed of an earlier one.
    bpy.context.scene.update_tag()
    start = time.perf_counter()
    bpy.ops.render.render()
    return time.perf_counter() - start


def last_picture() -> Any:
    with tempfile.TemporaryDirectory() as folder:
        bpy.data.images["Render Result"].save_render(f"{folder}/picture.exr")
        image = bpy.data.images.load(f"{folder}/picture.exr")
        width, height = image.size
        values = np.empty(4 * width * height, np.float32)
        image.pixels.foreach_get(values)
        bpy.data.images.remove(image)
    return values.reshape(height, width, 4)[..., :3]


def load(subject: job.Fields) -> None:
    if subject["file"].endswith(".xml"):
        mitsuba_in_blender.build(Path(subject["file"]))
        return
    import_model(subject["file"], subject["is_timed"])
    if subject["sky"]:
        add_sky(subject["sky"])
    add_camera(subject["view"])


def main() -> None:
    subject = job.subject()
    load(subject)
    configure(subject)
    if not subject["is_timed"]:
        job.serve(lambda samples, seed: (timed(samples, seed), last_picture()))
        return
    timed(1, 0)
    # Whatever a render costs besides its samples is in that of one sample too, and so cancels.
    one_sample = statistics.median(timed(1, seed) for seed in (1, 2, 3))

    def render(samples: int, seed: int) -> tuple[float, Any]:
        return (timed(samples, seed) - one_sample) * samples / (samples - 1), last_picture()

    job.serve(render)


if __name__ == "__main__":
    main()
