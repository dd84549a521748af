"""The targets against the release: cheaper paths, and nothing slower or larger."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from bench import corpus, lancer, viewer
from bench.measure import WORK, Finding, logged_phases, percent_alike, run_once
from bench.paths import agreement
from bench.paths.images import read_image
from bench.release import program
from bench.release.rows import ROWS, Row
from bench.tables import Entry, Options, Table, median_seconds, with_spread

# Two runs of one program differ by about this much.
MAX_TIME = 1.05
MAX_MEMORY = 1.02
MAX_GROWTH_OF_BALLS = 12


@dataclass
class _Runs:
    name: str
    program: Path
    rendering: list[float] = field(default_factory=list)
    whole: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    pictures: list[Path] = field(default_factory=list)

    def add(self, arguments: list[str], picture: Path) -> None:
        # An empty cache each time, or the second version would find the first one's exports.
        with tempfile.TemporaryDirectory() as cache:
            command = ["env", f"XDG_CACHE_HOME={cache}", str(self.program), "render", *arguments]
            cost = run_once([*command, "--stats", "-q", "-o", str(picture)], picture.parent)
        self.rendering.append(logged_phases(picture.parent)["render"])
        self.whole.append(cost.seconds)
        self.megabytes.append(cost.megabytes)
        self.pictures.append(picture)


def _ratios(above: list[float], below: list[float]) -> list[float]:
    return [a / b for a, b in zip(above, below, strict=True)]


def _take_turns(name: str, release: Path, options: Options) -> tuple[_Runs, _Runs]:
    row, folder = ROWS[name], WORK / "release" / name
    folder.mkdir(parents=True, exist_ok=True)
    size = "--size={}x{}".format(*options.size(row.size))
    arguments = [str(row.write(folder)), size, f"--threads={row.threads}", *row.options]
    now, old = _Runs("now", lancer.PROGRAM), _Runs("release", release)
    for seed in options.seeds:
        for runs in (now, old) if seed % 2 == 0 else (old, now):
            # A sample that is split is several paths, and the release has no such thing.
            own = ["--plain"] if runs is now and row.max_path_cost else []
            picture = folder / f"{runs.name}-{seed}{row.suffix}"
            runs.add([*arguments, *own, f"--seed={seed}"], picture)
    return now, old


def _pictures(name: str, row: Row, now: _Runs, old: _Runs) -> Finding:
    if not row.is_classic:
        ours, theirs = ([read_image(path) for path in runs.pictures] for runs in (now, old))
        return agreement.compare(ours, theirs).finding(name)
    alike = percent_alike(now.pictures[0], old.pictures[0])
    return Finding(f"{name}: pictures agree", f"{alike:.2f}% of pixels", "99.5%", alike >= 99.5)


def _at_most(subject: str, ratios: list[float], limit: float) -> Finding:
    return Finding(subject, with_spread(ratios), f"{limit}x", median(ratios) <= limit)


def _growth_of_balls(options: Options) -> Iterator[Finding]:
    """With the same samples in both, which would take the release many minutes."""
    few, many = _Runs("balls-100", lancer.PROGRAM), _Runs("balls-1000", lancer.PROGRAM)
    for seed in options.seeds:
        for runs in (few, many):
            folder = WORK / "release" / runs.name
            arguments = [str(ROWS[runs.name].write(folder)), "--size=48x36", "--threads=1"]
            runs.add([*arguments, *ROWS[few.name].options, f"--seed={seed}"], folder / "growth.pfm")
    ratios = _ratios(many.rendering, few.rendering)
    yield _at_most("balls: cost of 1,000 over that of 100", ratios, MAX_GROWTH_OF_BALLS)


def _release(names: list[str], options: Options) -> Iterator[Finding | Table]:
    release = program.find()
    results, cells = {}, []
    for name in names:
        row = ROWS[name]
        now, old = results[name] = _take_turns(name, release, options)
        rendering, whole = _ratios(now.rendering, old.rendering), _ratios(now.whole, old.whole)
        memory = _ratios(now.megabytes, old.megabytes)
        if row.max_path_cost:
            yield _at_most(f"{name}: cost of a path", rendering, row.max_path_cost)
        else:
            yield _at_most(f"{name}: time", whole, MAX_TIME)
        yield _at_most(f"{name}: memory", memory, MAX_MEMORY)
        yield (pictures := _pictures(name, row, now, old))
        cells.append(
            [
                f"`{name}`",
                f"{median_seconds(old.whole)}, {median(old.megabytes):.0f} MB",
                with_spread(rendering),
                with_spread(whole),
                f"{median(memory):.2f}",
                pictures.measured if pictures.met else f"**No**: {pictures.measured}",
            ]
        )
    yield Table(["Row", "Release", "Rendering", "Whole process", "Memory", "Pictures agree"], cells)
    if "balls-100" in results and "balls-1000" in results:
        yield from _growth_of_balls(options)


def _milliseconds_to_picture(built_with: Path, job: str, scene: Path) -> float:
    figures = viewer.drive(built_with, job, scene)
    if job == "light":
        return 1000 / float(figures["frames_a_second"])
    return float(figures["median_milliseconds"])


def _viewer(jobs: list[str], options: Options) -> Iterator[Finding | Table]:
    programs = (lancer.PROGRAM, program.find())
    cells = []
    for job in jobs:
        scene = corpus.find("lab/troisSpheres.scn") if job == "light" else viewer.write_plate()
        times = [
            _milliseconds_to_picture(each, job, scene) for _ in options.seeds for each in programs
        ]
        now, old = times[::2], times[1::2]
        yield _at_most(f"viewer, {job}: time to a picture", _ratios(now, old), MAX_TIME)
        cells.append([f"`{job}`", f"{median(old):.0f} ms", with_spread(_ratios(now, old))])
    yield Table(["What moves", "Release", "Time to a picture"], cells)


ENTRIES = {
    "release": Entry(list(ROWS), _release),
    "release-viewer": Entry(["light", "camera"], _viewer),
}
