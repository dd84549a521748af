"""Renders a scene with OSPRay's path tracer, through its C interface."""

import ctypes
import sys
from ctypes import c_float, c_int, c_int64, c_uint, c_uint64, c_void_p
from typing import Any

import numpy as np

from bench.paths.peers import job

# From OSPEnums.h.
DATA, INT, UINT, FLOAT = 0x8000000 + 100, 4000, 4500, 6000
VEC3UC, VEC3UI, VEC2F, VEC3F = 2502, 4502, 6001, 6002
GEOMETRIC_MODEL, GEOMETRY, INSTANCE, LIGHT, MATERIAL, TEXTURE = (
    0x8000000 + 100 + offset for offset in (4, 5, 8, 9, 10, 12)
)
TEXTURE_RGB32F, TEXTURE_SRGB, FRAME_RGBA32F, COLOR, ACCUMULATE = 5, 4, 3, 1, 4
BOX_FILTER, RADIANCE, FINISHED = 1, 0, 100_000

library = ctypes.CDLL(f"{sys.prefix}/lib/libospray.so")


def call(name: str, *arguments: Any) -> c_void_p:
    function = getattr(library, f"osp{name}")
    function.restype = c_void_p
    return c_void_p(function(*arguments))


def data(kind: int, values: Any, width: int, height: int = 1) -> tuple[int, c_void_p]:
    shape = (c_uint64(width), c_int64(0), c_uint64(height), c_int64(0), c_uint64(1), c_int64(0))
    shared = call("NewSharedData", c_void_p(values.ctypes.data), kind, *shape, None, None)
    copy = call("NewData", kind, c_uint64(width), c_uint64(height), c_uint64(1))
    call("CopyData", shared, copy, c_uint64(0), c_uint64(0), c_uint64(0))
    return DATA, copy


def handles(kind: int, objects: list[c_void_p]) -> tuple[int, c_void_p]:
    return data(kind, np.array([each.value for each in objects], np.uint64), len(objects))


def configured(handle: c_void_p, **parameters: Any) -> c_void_p:
    """A parameter is a float, a list of three, or a pair of its type and its C value."""
    for name, value in parameters.items():
        if isinstance(value, list):
            kind, stored = VEC3F, (c_float * 3)(*value)
        else:
            kind, stored = value if isinstance(value, tuple) else (FLOAT, c_float(value))
        call("SetParam", handle, name.encode(), kind, ctypes.byref(stored))
    call("Commit", handle)
    return handle


def texture(file: str) -> tuple[int, c_void_p]:
    width, height, values = job.read_image(file)
    kind, layout = (VEC3F, TEXTURE_RGB32F) if file.endswith(".pfm") else (VEC3UC, TEXTURE_SRGB)
    texels = data(kind, np.frombuffer(values, np.uint8), width, height)
    return TEXTURE, configured(
        call("NewTexture", b"texture2d"), format=(UINT, c_uint(layout)), data=texels
    )


def material(fields: job.Fields) -> c_void_p:
    def new(kind: str, **parameters: Any) -> c_void_p:
        return configured(call("NewMaterial", kind.encode()), **parameters)

    if fields["glass_index"]:
        return new("glass", eta=fields["glass_index"])
    if any(fields["emission"]):
        return new("luminous", color=fields["emission"])
    share = max(fields["gloss"]) if any(fields["diffuse"]) else float(any(fields["gloss"]))
    lobes = []
    if share < 1:
        maps = {"map_kd": texture(fields["texture"])} if fields["texture"] else {}
        lobes.append(new("obj", kd=[value / (1 - share) for value in fields["diffuse"]], **maps))
    if share > 0:
        color = [value / share for value in fields["gloss"]]
        lobes.append(new("alloy", color=color, edgeColor=color, roughness=fields["alpha"] ** 0.5))
    if len(lobes) == 1:
        return lobes[0]
    return new("mix", factor=share, material1=(MATERIAL, lobes[0]), material2=(MATERIAL, lobes[1]))


def model(part: job.Fields) -> c_void_p:
    mesh = job.read_mesh(part["file"])
    count = len(mesh.positions) // 3
    arrays = {
        "vertex.position": data(VEC3F, np.array(mesh.positions, np.float32), count),
        "index": data(VEC3UI, np.array(mesh.triangles, np.uint32), len(mesh.triangles) // 3),
    }
    if mesh.normals:
        arrays["vertex.normal"] = data(VEC3F, np.array(mesh.normals, np.float32), count)
    if part["material"]["texture"]:
        arrays["vertex.texcoord"] = data(VEC2F, np.array(mesh.uvs, np.float32), count)
    geometry = configured(call("NewGeometry", b"mesh"), **arrays)
    return configured(
        call("NewGeometricModel", geometry), material=(MATERIAL, material(part["material"]))
    )


def world_of(fields: job.Fields) -> c_void_p:
    models = handles(GEOMETRIC_MODEL, [model(part) for part in fields["parts"]])
    instance = configured(call("NewInstance", configured(call("NewGroup"), geometry=models)))
    lights = [
        configured(
            call("NewLight", b"sphere"),
            position=bulb["center"],
            radius=bulb["radius"],
            intensity=bulb["radiance"],
            intensityQuantity=(UINT, c_uint(RADIANCE)),
        )
        for bulb in fields["bulbs"]
    ]
    if fields["sky"]:
        sky = call("NewLight", b"hdri")
        lights.append(
            configured(sky, up=[0, 0, 1], direction=[1, 0, 0], map=texture(fields["sky"]))
        )
    lit = {"light": handles(LIGHT, lights)} if lights else {}
    return configured(call("NewWorld"), instance=handles(INSTANCE, [instance]), **lit)


def main() -> None:
    fields = job.read_scene()
    width, height = fields["size"]
    call("Init", None, None)
    world = world_of(fields)
    camera = configured(
        call("NewCamera", b"perspective"),
        position=fields["eye"],
        direction=list(np.subtract(fields["target"], fields["eye"])),
        up=[0, 0, 1],
        fovy=fields["field_of_view"],
        aspect=width / height,
    )
    renderer = configured(
        call("NewRenderer", b"pathtracer"),
        maxPathLength=(INT, c_int(fields["bounces"])),
        pixelFilter=(UINT, c_uint(BOX_FILTER)),
        minContribution=0,
        backgroundColor=[0, 0, 0],
    )
    frame = call("NewFrameBuffer", width, height, FRAME_RGBA32F, COLOR | ACCUMULATE)
    means: list[Any] = []

    def render(samples: int, seed: int) -> None:
        """OSPRay has no seed, so the second render is the next samples of the first."""
        if seed == 0:
            call("ResetAccumulation", frame)
            means.clear()
        configured(renderer, pixelSamples=(INT, c_int(samples)))
        call("Wait", call("RenderFrame", frame, renderer, camera, world), FINISHED)

    def pixels() -> bytes:
        mapped = call("MapFrameBuffer", frame, COLOR)
        values = np.frombuffer(ctypes.string_at(mapped, 16 * width * height), np.float32)
        call("UnmapFrameBuffer", mapped, frame)
        means.append(values.reshape(-1, 4)[:, :3])
        return bytes((means[0] if len(means) == 1 else 2 * means[1] - means[0]).tobytes())

    job.run(render, pixels)


main()
