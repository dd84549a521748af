"""Each benchmark, with the targets that it is held to."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench import growth, lancer, loading, openscad, povray, scaling, scenes, viewer
from bench.measure import WORK, Finding, percent_alike, race
from bench.model import Scene

type Maker = Callable[[], Scene]
type Writer = Callable[[Scene, Path], list[str]]


def _prepare(writer: Writer, make: Maker, name: str) -> list[str]:
    return writer(make(), WORK / f"{name}.png")


def _against_povray(name: str, make: Maker, rounds: int) -> tuple[float, str, Finding]:
    commands = [_prepare(lancer.prepare, make, name), _prepare(povray.prepare, make, f"{name}-pov")]
    ours, theirs = race(commands, rounds)
    alike = percent_alike(WORK / f"{name}.png", WORK / f"{name}-pov.png")
    ratio = theirs.seconds / ours.seconds
    times = f"{ratio:.1f}x ({ours.seconds:.3f} s and {theirs.seconds:.2f} s)"
    picture = Finding(f"{name}: pixels like POV-Ray's", f"{alike:.2f}%", "99.5%", alike >= 99.5)
    return ratio, times, picture


def _speed(name: str, make: Maker, least_ratio: float, rounds: int) -> Iterator[Finding]:
    ratio, times, picture = _against_povray(name, make, rounds)
    yield Finding(f"{name}: speed over POV-Ray", times, f"{least_ratio}x", ratio >= least_ratio)
    yield picture


def _resized(make: Maker, size: tuple[int, int]) -> Scene:
    return replace(make(), size=size)


def _growth(
    name: str,
    make: Callable[[int], Scene],
    base: int,
    limits: dict[int, float],
    most_megabytes: int,
    rounds: int,
) -> Iterator[Finding]:
    counts = [base, *limits]
    commands = [_prepare(lancer.prepare, partial(make, n), f"{name}-{n}") for n in counts]
    first, *others = race(commands, rounds)
    for (count, limit), cost in zip(limits.items(), others, strict=True):
        ratio = cost.seconds / first.seconds
        times = f"{ratio:.1f}x ({cost.seconds:.3f} s and {first.seconds:.3f} s)"
        yield Finding(
            f"{name}: time of {count:,} over {base:,}", times, f"{limit}x", ratio <= limit
        )
    peak = others[-1].megabytes
    subject = f"{name}: memory of {counts[-1]:,}"
    yield Finding(subject, f"{peak:.0f} MB", f"{most_megabytes} MB", peak < most_megabytes)


def sphereflake(rounds: int) -> Iterator[Finding]:
    yield from _speed("sphereflake", scenes.sphereflake, 6, rounds)


def spheres(rounds: int) -> Iterator[Finding]:
    yield from _growth("spheres", scenes.sphere_cloud, 100_000, {1_000_000: 12}, 1000, rounds)
    yield _against_povray("spheres-100000", partial(scenes.sphere_cloud, 100_000), 1)[2]


def plate(rounds: int) -> Iterator[Finding]:
    yield from _speed("plate-1024", partial(scenes.perforated_plate, 1024), 25, rounds)
    yield from _growth("plate", scenes.perforated_plate, 1024, {10_000: 2, 100_000: 6}, 500, rounds)
    # POV-Ray would take hours over these at full size.
    for holes, size in ((10_000, (160, 90)), (100_000, (48, 27))):
        small = partial(_resized, partial(scenes.perforated_plate, holes), size)
        yield _against_povray(f"plate-{holes}-small", small, 1)[2]


def menger(rounds: int) -> Iterator[Finding]:
    yield from _speed("menger", partial(scenes.menger_sponge, 4, (960, 540)), 25, rounds)


def bubbles(rounds: int) -> Iterator[Finding]:
    yield from _speed("bubbles", partial(scenes.sponge_block, 5000, (480, 270)), 25, rounds)


ENTRIES = (
    {entry.__name__: entry for entry in (sphereflake, spheres, plate, menger, bubbles)}
    | growth.ENTRIES
    | loading.ENTRIES
    | scaling.ENTRIES
    | viewer.ENTRIES
    | openscad.ENTRIES
)
