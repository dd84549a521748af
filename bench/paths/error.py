"""How far renders are from the converged image."""

import numpy as np

from bench.paths.meshes import Array
from bench.paths.renders import Renders


def relative_error(renders: Renders, converged: Array) -> float:
    """The relative mean squared error.

    Half the squared difference of two renders estimates the error of each against that renderer's
    own converged image, so a peer is not charged for small differences in its materials.
    """
    squares = (renders.first - renders.second) ** 2 / 2 / (converged**2 + 0.01)
    return float(squares.mean())


def block_difference(renders: Renders, converged: Array) -> float:
    """The median relative difference between the means of an 8 x 8 grid of blocks."""

    def blocks(image: Array) -> Array:
        height, width, _ = image.shape
        return np.asarray(image.reshape(8, height // 8, 8, width // 8, 3).mean(axis=(1, 3)))

    ratios = (blocks((renders.first + renders.second) / 2) + 1e-3) / (blocks(converged) + 1e-3)
    return float(np.median(np.abs(ratios - 1)))
