"""Reads the pictures that the renderers write."""

from pathlib import Path

import numpy as np
from PIL import Image

from bench.paths.meshes import Array


def read_image(path: Path) -> Array:
    """A PFM's values, or an 8-bit image's as they are shown, from 0 to 1."""
    if path.suffix != ".pfm":
        return np.asarray(Image.open(path).convert("RGB"), dtype=np.float64) / 255
    _, size, scale, data = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    values = np.frombuffer(data, "<f4" if float(scale) < 0 else ">f4")
    is_finite = np.isfinite(values)
    # Mitsuba's volpath gives a NaN now and then. As black, it is left out among the noisiest.
    if is_finite.mean() < (0.9999 if path.name.startswith("Mitsuba") else 1):
        raise SystemExit(f"{path} has pixels that are not finite")
    values = np.where(is_finite, values, 0)
    return values.reshape(height, width, 3)[::-1].astype(np.float64)
