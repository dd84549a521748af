"""How noisy a renderer is, from its own seeds. No reference is needed, and bias does not count."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bench.paths.meshes import Array

# The noisiest pixels are left out, or a few fireflies would decide the race.
SHARE_LEFT_OUT = 0.001
BLUR_RADIUS = 2
# Keeps what is nearly black from counting the most.
DARK = 0.1


def relative_weights(images: Sequence[Array]) -> Array:
    """One over the squared brightness. It is blurred, so as to hold little noise of its own."""
    padding = ((BLUR_RADIUS, BLUR_RADIUS), (BLUR_RADIUS, BLUR_RADIUS), (0, 0))
    padded = np.pad(np.mean(images, axis=0), padding, mode="edge")
    side = 2 * BLUR_RADIUS + 1
    blurred = sliding_window_view(padded, (side, side), axis=(0, 1)).mean(axis=(-2, -1))
    return np.asarray(1 / (blurred**2 + DARK**2))


def relative_variances(images: Sequence[Array], weights: Array) -> Array:
    """An estimate for each seed, from its difference to the seed before."""

    def variance(first: Array, second: Array) -> float:
        pixels = np.sort(((first - second) ** 2 / 2 * weights).mean(axis=2), axis=None)
        return float(pixels[: round(len(pixels) * (1 - SHARE_LEFT_OUT))].mean())

    return np.array([variance(image, images[i - 1]) for i, image in enumerate(images)])
