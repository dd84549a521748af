"""One scene, rendered by Lancer and by each peer to the same error."""

from dataclasses import dataclass

import numpy as np

from bench.paths import renders
from bench.paths.error import block_difference, relative_error

CONVERGED_SAMPLES = 512


@dataclass(frozen=True)
class Match:
    their_seconds: float
    our_seconds: float  # To reach their error.
    our_process_seconds: float
    our_samples: float
    difference: float  # Of their means from our converged image.
    memory_ratio: float  # Ours over theirs.

    @property
    def ratio(self) -> float:
        return self.their_seconds / self.our_seconds


def against_peers(name: str) -> dict[str, Match]:
    scene = renders.prepare(name)
    halves = renders.by_lancer(name, CONVERGED_SAMPLES // 2, first_seed=2)
    converged = (halves.first + halves.second) / 2
    theirs = {peer: renders.by_peer(name, peer) for peer in renders.PEERS}
    targets = {peer: relative_error(each, converged) for peer, each in theirs.items()}

    # Lancer's samples are halved and doubled until every peer's error lies between two of its own.
    ours = {scene.samples: renders.by_lancer(name, scene.samples)}
    while min(ours) > 1 and relative_error(ours[min(ours)], converged) < max(targets.values()):
        ours[min(ours) // 2] = renders.by_lancer(name, min(ours) // 2)
    while relative_error(ours[max(ours)], converged) > min(targets.values()):
        ours[2 * max(ours)] = renders.by_lancer(name, 2 * max(ours))
    counts = sorted(ours, reverse=True)
    errors = np.log([relative_error(ours[count], converged) for count in counts])

    def at_error_of(peer: str, values: list[float]) -> float:
        return float(np.exp(np.interp(np.log(targets[peer]), errors, np.log(values))))

    return {
        peer: Match(
            each.seconds,
            at_error_of(peer, [ours[count].seconds for count in counts]),
            at_error_of(peer, [ours[count].process_seconds for count in counts]),
            at_error_of(peer, [float(count) for count in counts]),
            block_difference(each, converged),
            halves.megabytes / each.megabytes,
        )
        for peer, each in theirs.items()
    }
