"""Run by Blender: renders the job in a JSON file with Cycles, and times each render."""

import array
import json
import math
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import mathutils


def add_part(part: dict[str, Any]) -> None:
    lines = Path(part["file"]).read_text().splitlines()
    rows = [line.split() for line in lines[lines.index("end_header") + 1 :]]
    vertices = [[float(value) for value in row] for row in rows if len(row) == 3]
    faces = [[int(value) for value in row[1:]] for row in rows if len(row) == 4]
    mesh = bpy.data.meshes.new(part["file"])
    mesh.from_pydata(vertices, [], faces)

    material = bpy.data.materials.new(part["file"])
    material.use_nodes = True
    tree = material.node_tree
    glows = any(part["emission"])
    shader = tree.nodes.new("ShaderNodeEmission" if glows else "ShaderNodeBsdfDiffuse")
    shader.inputs["Color"].default_value = [*part["emission" if glows else "diffuse"], 1]
    tree.links.new(shader.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    mesh.materials.append(material)
    bpy.context.scene.collection.objects.link(bpy.data.objects.new(part["file"], mesh))


def set_up(job: dict[str, Any]) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    for part in job["parts"]:
        add_part(part)
    scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    scene.collection.objects.link(scene.camera)
    scene.camera.data.angle = math.radians(job["field_of_view"])
    scene.camera.location = job["eye"]
    view = mathutils.Vector(job["target"]) - mathutils.Vector(job["eye"])
    scene.camera.rotation_euler = view.to_track_quat("-Z", "Y").to_euler()

    scene.render.engine = "CYCLES"
    scene.render.resolution_x = scene.render.resolution_y = job["side"]
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.exr_codec = "NONE"
    cycles = scene.cycles
    cycles.samples = job["samples"]
    # Cycles does not count the bounce that gives direct light.
    cycles.max_bounces = cycles.diffuse_bounces = job["bounces"] - 1
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    cycles.pixel_filter_type = "BOX"


def render(seed: int, output: Path) -> float:
    scene = bpy.context.scene
    scene.cycles.seed = seed
    start = time.perf_counter()
    bpy.ops.render.render()
    seconds = time.perf_counter() - start

    exr = str(output.with_suffix(".exr").resolve())
    bpy.data.images["Render Result"].save_render(exr)
    image = bpy.data.images.load(exr)
    values = array.array("f", image.pixels[:])
    del values[3::4]
    output.write_bytes("PF\n{} {}\n-1.0\n".format(*image.size).encode() + values.tobytes())
    return seconds


def main() -> None:
    job = json.loads(Path(sys.argv[-1]).read_text())
    set_up(job)
    times = [render(seed, Path(output)) for seed, output in enumerate(job["outputs"])]
    Path(job["times"]).write_text(json.dumps(times))


main()
