"""Renders a Mitsuba scene with Mitsuba 3, compiled to vector code by LLVM."""

from typing import Any

import drjit
import mitsuba
import numpy as np

from bench.paths.peers import job

SAMPLER = "multijitter"


def resized_sensor(sensor: Any, width: int, height: int) -> Any:
    """Not every file has parameters for its size, and none has for its filter or its sampler."""
    parameters = mitsuba.traverse(sensor)
    to_world = np.array(parameters["to_world"].matrix).reshape(4, 4)
    film = {"type": "hdrfilm", "width": width, "height": height, "filter": {"type": "box"}}
    medium = sensor.get_medium()
    return mitsuba.load_dict(
        {
            "type": "perspective",
            "fov": float(np.ravel(parameters["x_fov"])[0]),
            "to_world": mitsuba.ScalarTransform4f(to_world),
            "film": film,
            "sampler": {"type": SAMPLER},
        }
        | ({"medium": medium} if medium else {})
    )


def main() -> None:
    subject = job.subject()
    mitsuba.set_variant("llvm_ad_rgb" if subject["is_timed"] else "scalar_rgb")
    drjit.set_thread_count(subject["threads"])
    scene = mitsuba.load_file(subject["file"])
    sensor = resized_sensor(scene.sensors()[0], *subject["size"])
    # `path` is the faster, but does not see media. Mitsuba counts the camera's ray in its depth.
    has_media = sensor.get_medium() or any(shape.is_medium_transition() for shape in scene.shapes())
    kind = "volpath" if has_media else "path"
    # In a coloured medium, that has fireflies too rare for its own seeds to show its noise.
    if has_media and not subject["is_timed"]:
        kind = "volpathmis"
    integrator = mitsuba.load_dict({"type": kind, "max_depth": subject["bounces"] + 1})
    drjit.set_flag(drjit.JitFlag.KernelHistory, True)

    def render(samples: int, seed: int) -> tuple[float, Any]:
        drjit.kernel_history_clear()
        image = mitsuba.render(scene, sensor=sensor, integrator=integrator, spp=samples, seed=seed)
        rows = np.array(image)[::-1]
        # Only the running of the kernels counts, and not their tracing or compiling.
        return sum(kernel["execution_time"] for kernel in drjit.kernel_history()) / 1000, rows

    job.serve(render)


if __name__ == "__main__":
    main()
