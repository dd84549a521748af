"""How far renders are from the converged image."""

import numpy as np

from bench.paths.meshes import Array
from bench.paths.renders import Renders


def relative_error(renders: Renders, converged: Renders) -> float:
    """The relative mean squared error.

    Each square is the product of the differences from the two halves of the converged image, so
    that what noise is left in those cancels.
    """
    products = [
        (image - converged.first) * (image - converged.second)
        for image in (renders.first, renders.second)
    ]
    return float((np.mean(products, axis=0) / (converged.mean**2 + 0.01)).mean())


def block_difference(renders: Renders, converged: Renders) -> float:
    """The median relative difference between the means of an 8 x 8 grid of blocks."""

    def blocks(image: Array) -> Array:
        height, width, _ = image.shape
        return np.asarray(image.reshape(8, height // 8, 8, width // 8, 3).mean(axis=(1, 3)))

    ratios = (blocks(renders.mean) + 1e-3) / (blocks(converged.mean) + 1e-3)
    return float(np.median(np.abs(ratios - 1)))
