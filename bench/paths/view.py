"""A camera for a glTF file, in the file's own coordinates, where +Y is up."""

import itertools
import math
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bench import lancer
from bench.model import Vector
from bench.paths.meshes import unit

FIELD_OF_VIEW = 30


@dataclass(frozen=True)
class View:
    eye: Vector
    target: Vector
    field_of_view: float  # Vertical, in degrees.

    def options(self) -> list[str]:
        places = ["--eye={},{},{}".format(*self.eye), "--target={},{},{}".format(*self.target)]
        return [*places, "--up=y", f"--fov={self.field_of_view}"]


def framing(model: Path, aspect: float) -> View:
    """From its broad side, and as near as shows the whole of its bounding box."""
    report = subprocess.check_output([lancer.PROGRAM, "check", model], text=True)
    points = re.findall(r"\((.*?)\)", report.partition("bounds")[2])
    bounds = np.array([point.split(",") for point in points[:2]], dtype=float)
    center = bounds.mean(axis=0)
    corners = np.array(list(itertools.product(*bounds.T))) - center
    width, _, depth = bounds[1] - bounds[0]
    back = unit(np.array((0.45, 0.3, 1) if width >= depth else (1, 0.3, 0.45)))
    right = unit(np.cross((0, 1, 0), back))
    heights = np.maximum(np.abs(corners @ right) / aspect, np.abs(corners @ np.cross(back, right)))
    distance = (corners @ back + heights / math.tan(math.radians(FIELD_OF_VIEW) / 2)).max()
    return View(tuple((center + distance * back).tolist()), tuple(center.tolist()), FIELD_OF_VIEW)
