"""One scene, rendered by Lancer and by a peer to the same noise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from bench import lancer
from bench.measure import logged_phases, run_once
from bench.paths import agreement, noise, peer
from bench.paths.images import read_image
from bench.paths.meshes import Array
from bench.paths.subjects import Subject
from bench.tables import THREADS

# How far outside Lancer's two counts the peer's noise may lie, in doublings.
MAX_EXTRAPOLATION = 0.25
MAX_ATTEMPTS = 3
FIRST_SAMPLES = 16


@dataclass(frozen=True)
class Result:
    """The lists have a value for each round."""

    their_seconds: list[float]
    our_seconds: list[float]  # To reach their noise.
    our_samples: list[float]
    is_matched: bool  # If not, no count tried came near their noise, and ours are extrapolated.
    pictures: agreement.Agreement

    @property
    def ratios(self) -> list[float]:
        return [a / b for a, b in zip(self.their_seconds, self.our_seconds, strict=True)]


@dataclass
class _Series:
    """The renders of one renderer at one count of samples."""

    name: str
    render: peer.Renderer
    samples: int
    seconds: list[float] = field(default_factory=list)
    images: list[Array] = field(default_factory=list)


def _take_turns(all_series: Sequence[_Series], seeds: range, folder: Path) -> None:
    for seed in seeds:
        for series in all_series if seed % 2 == 0 else reversed(all_series):
            image = folder / f"{series.name}-{series.samples}-{seed}.pfm"
            series.seconds.append(series.render(series.samples, seed, image))
            series.images.append(read_image(image))


def _command(subject: Subject, image: Path) -> list[str]:
    shared = [f"--threads={THREADS}", "-q", "-o", str(image)]
    return [str(lancer.PROGRAM), "render", *subject.lancer_options(), *shared]


def by_lancer(subject: Subject, samples: int, seed: int, image: Path) -> float:
    sampling = [f"--samples={samples}", f"--seed={seed}", f"--depth={subject.bounces}"]
    plain = ["--mode=path", "--filter=box", "--no-denoise", "--stats"]
    run_once([*_command(subject, image), *sampling, *plain], image.parent)
    return logged_phases(image.parent)["render"]


def depths(subject: Subject, folder: Path) -> Array:
    run_once([*_command(subject, folder / "depth.pfm"), "--shading=depth"], folder)
    return read_image(folder / "depth.pfm")


def _first_guess(ours: _Series, theirs: _Series, folder: Path) -> float:
    """Lancer's samples for each of the peer's, if variance fell as one over their number."""
    _take_turns([theirs, ours], range(2), folder)
    weights = noise.relative_weights(ours.images + theirs.images)
    our_noise, their_noise = (noise.relative_variances(s.images, weights) for s in (ours, theirs))
    return float(our_noise.mean() * ours.samples / (their_noise.mean() * theirs.samples))


def _doublings(fewer: _Series, more: _Series, theirs: _Series) -> Array:
    """Where the peer's noise lies in each round, if that of `fewer` is 0 and that of `more` 1."""
    weights = noise.relative_weights(more.images + theirs.images)
    start, end, goal = (
        np.log(noise.relative_variances(series.images, weights)) for series in (fewer, more, theirs)
    )
    return np.asarray((start - goal) / (start - end).mean())


def race(subject: Subject, seeds: range, folder: Path) -> Result:
    """Stratified samples make noise fall at a rate of its own, so it is measured and not assumed.

    Lancer renders at the two powers of two whose noise lies on either side of the peer's.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with peer.started(subject) as by_peer:
        our_series = partial(_Series, "Lancer", partial(by_lancer, subject))
        their_series = partial(_Series, subject.peer, by_peer)
        guess = _first_guess(our_series(FIRST_SAMPLES), their_series(FIRST_SAMPLES), folder)
        needed = subject.samples * guess
        theirs = their_series(subject.samples)
        for _ in range(MAX_ATTEMPTS):
            count = 2 ** max(0, math.floor(math.log2(needed)))
            fewer, more = our_series(count), our_series(2 * count)
            _take_turns([fewer, more] if theirs.images else [fewer, theirs, more], seeds, folder)
            doublings = _doublings(fewer, more, theirs)
            is_matched = bool(abs(np.median(doublings) - 0.5) <= 0.5 + MAX_EXTRAPOLATION)
            if is_matched:
                break
            needed = count * 2 ** float(np.median(doublings).clip(-2, 2))
    seconds = np.power(fewer.seconds, 1 - doublings) * np.power(more.seconds, doublings)
    pictures = agreement.compare(more.images, theirs.images, depths(subject, folder))
    samples = count * 2**doublings
    return Result(theirs.seconds, seconds.tolist(), samples.tolist(), is_matched, pictures)
