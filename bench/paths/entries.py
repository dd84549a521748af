"""The targets of path mode against its peers."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean, median

from bench.measure import WORK, Finding
from bench.paths import oracle, small_scenes, subjects
from bench.paths.race import Result, race
from bench.paths.subjects import Subject
from bench.tables import Entry, Options, Table, median_seconds, with_spread

# Any other row must only be ahead.
ROW_TARGETS = {
    ("Mitsuba", "living-room"): 2,
    ("Mitsuba", "staircase2"): 2,
    ("Mitsuba", "veach-ajar"): 10,
    ("Cycles", "living-room"): 2,
    ("Cycles", "veach-ajar"): 2,
}


def _cells(name: str, subject: Subject, result: Result) -> list[str]:
    return [
        f"`{name}`",
        f"{median_seconds(result.their_seconds)}, {subject.samples} samples",
        f"{median_seconds(result.our_seconds)}, {median(result.our_samples):.0f} samples",
        with_spread(result.ratios) + ("" if result.is_matched else ", **extrapolated**"),
        str(result.pictures) if result.pictures.holds else f"**No**: {result.pictures}",
    ]


def _means_by_round(results: list[Result]) -> list[float]:
    return [geometric_mean(each) for each in zip(*(r.ratios for r in results), strict=True)]


def _summary_cells(results: dict[str, Result]) -> Iterator[list[str]]:
    agreeing = [result for result in results.values() if result.pictures.holds]
    if len(agreeing) < len(results):
        label = "Geometric mean, with those that disagree"
        yield [label, "", "", with_spread(_means_by_round(list(results.values()))), ""]
    if agreeing:
        label = f"Geometric mean of the {len(agreeing)} that agree"
        yield [label, "", "", with_spread(_means_by_round(agreeing)), ""]
    worst = min(results, key=lambda name: median(results[name].ratios))
    yield [f"Worst: `{worst}`", "", "", with_spread(results[worst].ratios), ""]


def _mean_finding(results: dict[str, Result], peer: str, target: float) -> Finding:
    agreeing = [result for result in results.values() if result.pictures.holds]
    subject = f"mean over {peer}, of the {len(agreeing)} in {len(results)} that agree"
    if not agreeing:
        return Finding(subject, "none", f"{target}x", False)
    means = _means_by_round(agreeing)
    return Finding(subject, with_spread(means), f"{target}x", median(means) >= target)


def _races(
    make: Callable[[str, Options], Subject],
    mean_target: float | None,
    names: list[str],
    options: Options,
) -> Iterator[Finding | Table]:
    chosen = {name: make(name, options) for name in names}
    peer = chosen[names[0]].peer
    results = {}
    for name, subject in chosen.items():
        result = results[name] = race(subject, options.seeds, WORK / "paths" / name)
        target = ROW_TARGETS.get((peer, name), 1)
        is_met = result.is_matched and median(result.ratios) >= target
        yield Finding(
            f"{name}: speed over {peer}", with_spread(result.ratios), f"{target}x", is_met
        )
        yield result.pictures.finding(name)
    rows = [_cells(name, chosen[name], result) for name, result in results.items()]
    if mean_target and len(results) > 1:
        yield _mean_finding(results, peer, mean_target)
        rows += _summary_cells(results)
    yield Table(["Scene", peer, "Lancer", "Times as fast", "Pictures agree"], rows)


ENTRIES = {
    "interiors": Entry(list(subjects.INTERIORS), partial(_races, subjects.interior, 4)),
    "models": Entry(list(subjects.MODELS), partial(_races, subjects.model, 4)),
    "volumes": Entry(list(subjects.VOLUMES), partial(_races, subjects.volume, 2)),
    "guided": Entry(subjects.GUIDED, partial(_races, subjects.guided, 2)),
    "oracle": Entry(list(small_scenes.SCENES), oracle.against_mitsuba),
    "khronos": Entry(oracle.KHRONOS_MODELS, oracle.against_cycles),
    "lights": Entry(["hall"], partial(_races, subjects.many_lights, None)),
}
