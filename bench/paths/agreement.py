"""Whether two renderers converge to the same picture, judged block by block."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bench.measure import Finding
from bench.paths.meshes import Array
from bench.paths.noise import SHARE_LEFT_OUT

BLOCK_SIDE = 20
TOLERANCE = 0.03
STANDARD_ERRORS = 3
# A difference that cannot be seen even on black.
NEGLIGIBLE = 0.001
MIN_SHARE = 0.95


@dataclass(frozen=True)
class Agreement:
    share: float  # Of the blocks.
    brightness: float  # Ours over theirs, in all the blocks together.
    is_equally_bright: bool

    @property
    def holds(self) -> bool:
        return self.share >= MIN_SHARE and self.is_equally_bright

    def __str__(self) -> str:
        return f"{self.share:.1%} of blocks, mean {self.brightness - 1:+.1%}"

    def finding(self, row: str) -> Finding:
        return Finding(f"{row}: pictures agree", str(self), f"{MIN_SHARE:.0%}", self.holds)


def block_sums(image: Array, side: int = BLOCK_SIDE) -> Array:
    for axis in (0, 1):
        image = np.add.reduceat(image, np.arange(0, image.shape[axis], side), axis=axis)
    return image.reshape(-1, 3)


def _alike(ours: Array, theirs: Array, variance: Array, pixels: Array) -> NDArray[np.bool]:
    allowed = TOLERANCE * (ours + theirs) / 2 + STANDARD_ERRORS * np.sqrt(variance)
    return np.asarray(np.abs(ours - theirs) <= allowed + NEGLIGIBLE * pixels).all(axis=-1)


def compare(
    ours: Sequence[Array], theirs: Sequence[Array], depths: Array | None = None
) -> Agreement:
    """Each is the same picture with several seeds.

    With `depths`, blocks that show only the sky are left out, since they would agree for nothing.
    """
    pixel_variances = np.var(ours, axis=0, ddof=1) / len(ours)
    pixel_variances += np.var(theirs, axis=0, ddof=1) / len(theirs)
    # One glint of the sun can outweigh a picture, and its noise would excuse any difference.
    worst = pixel_variances.max(axis=2, keepdims=True)
    is_kept = worst <= np.quantile(worst, 1 - SHARE_LEFT_OUT, method="higher")
    planes = (np.mean(ours, axis=0), np.mean(theirs, axis=0), pixel_variances, np.ones(3))
    sums = np.array([block_sums(plane * is_kept) for plane in planes])
    if depths is not None:
        sums = sums[:, block_sums(depths).any(axis=1)]
    # Noise can hide in every block a bias that the sum of them all shows.
    totals = sums.sum(axis=1)
    brightness = float(totals[0].sum() / totals[1].sum())
    return Agreement(float(_alike(*sums).mean()), brightness, bool(_alike(*totals)))
