"""Renders a scene with Mitsuba 3 in LLVM mode."""

import drjit
import mitsuba
import numpy as np

from bench.paths.peers import job

mitsuba.set_variant("llvm_ad_rgb")


def rgb(values: list[float], scale: float = 1) -> job.Fields:
    return {"type": "rgb", "value": [scale * value for value in values]}


def diffuse(fields: job.Fields, scale: float) -> job.Fields:
    if not fields["texture"]:
        return {"type": "diffuse", "reflectance": rgb(fields["diffuse"], scale)}
    image = mitsuba.Bitmap(fields["texture"]).convert(
        mitsuba.Bitmap.PixelFormat.RGB, mitsuba.Struct.Type.Float32, False
    )
    colors = (scale * np.array(image)[::-1] * fields["diffuse"]).astype(np.float32)
    texture = {"type": "bitmap", "data": mitsuba.TensorXf(colors), "raw": True}
    return {"type": "diffuse", "reflectance": texture}


def gloss(fields: job.Fields, scale: float) -> job.Fields:
    return {
        "type": "roughconductor",
        "distribution": "ggx",
        "alpha": fields["alpha"],
        "specular_reflectance": rgb(fields["gloss"], scale),
    }


def bsdf(fields: job.Fields) -> job.Fields:
    if fields["glass_index"]:
        return {"type": "dielectric", "int_ior": fields["glass_index"], "ext_ior": 1.0}
    if not any(fields["gloss"]):
        return diffuse(fields, 1)
    if not any(fields["diffuse"]):
        return gloss(fields, 1)
    share = max(fields["gloss"])
    lobes = {"a": diffuse(fields, 1 / (1 - share)), "b": gloss(fields, 1 / share)}
    return {"type": "blendbsdf", "weight": share, **lobes}


def shape(part: job.Fields) -> job.Fields:
    result = {
        "type": "ply",
        "filename": part["file"],
        "face_normals": not job.read_mesh(part["file"]).normals,
        "bsdf": bsdf(part["material"]),
    }
    if any(part["material"]["emission"]):
        result["emitter"] = {"type": "area", "radiance": rgb(part["material"]["emission"])}
    return result


def bulb_shape(bulb: job.Fields) -> job.Fields:
    return {
        "type": "sphere",
        "center": bulb["center"],
        "radius": bulb["radius"],
        "bsdf": {"type": "diffuse", "reflectance": rgb([0, 0, 0])},
        "emitter": {"type": "area", "radiance": rgb([bulb["radiance"]] * 3)},
    }


def described(fields: job.Fields) -> job.Fields:
    width, height = fields["size"]
    shapes = [*map(shape, fields["parts"]), *map(bulb_shape, fields["bulbs"])]
    result = {f"shape_{i}": each for i, each in enumerate(shapes)}
    if fields["sky"]:
        z_up = mitsuba.ScalarTransform4f().look_at([0, 0, 0], [1, 0, 0], [0, 0, 1])
        result["sky"] = {"type": "envmap", "filename": fields["sky"], "to_world": z_up}
    result["integrator"] = {"type": "path", "max_depth": fields["bounces"] + 1}
    result["sensor"] = {
        "type": "perspective",
        "fov": fields["field_of_view"],
        "fov_axis": "y",
        "to_world": mitsuba.ScalarTransform4f().look_at(fields["eye"], fields["target"], [0, 0, 1]),
        "film": {"type": "hdrfilm", "width": width, "height": height, "filter": {"type": "box"}},
        "sampler": {"type": "multijitter"},
    }
    return {"type": "scene", **result}


def main() -> None:
    scene = mitsuba.load_dict(described(job.read_scene()))
    images = []

    def render(samples: int, seed: int) -> None:
        images.append(mitsuba.render(scene, spp=samples, seed=seed))
        drjit.eval(images[-1])
        drjit.sync_thread()

    job.run(render, lambda: np.array(images[-1])[::-1].tobytes())


main()
