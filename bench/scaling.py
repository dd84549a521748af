"""What a second thread or rank gives, and what checkpoints cost, on the hall of many lights."""

import os
from collections.abc import Iterator

from bench import lancer
from bench.measure import ROOT, WORK, Finding, logged_phases, percent_alike, race, run_once
from bench.paths import hall

MPIRUN = [
    str(ROOT / "tools/with-loopback"),
    *("mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"),
    *("--mca", "pml", "ob1", "--mca", "btl", "self,sm"),
]


def _render(image: str, samples: int, *options: str) -> list[str]:
    scene = [str(hall.write(WORK / "hall.gltf")), *hall.VIEW.options(), "--no-studio"]
    sampling = ["--size=256x192", f"--samples={samples}", f"--depth={hall.BOUNCES}", "--no-denoise"]
    return [str(lancer.PROGRAM), "render", *scene, *sampling, "-o", f"{image}.png", *options]


def _same_picture(first: str, second: str) -> Finding:
    alike = percent_alike(WORK / f"{first}.png", WORK / f"{second}.png")
    return Finding(f"{second}: pixels alike", f"{alike:.2f}%", "100%", alike == 100)


def _doubling(name: str, one: list[str], two: list[str], least: float, rounds: int) -> Finding:
    slow, fast = race([one, two], rounds)
    ratio = slow.seconds / fast.seconds
    times = f"{ratio:.2f}x ({fast.seconds:.2f} s and {slow.seconds:.2f} s)"
    return Finding(f"{name}: speed of two over one", times, f"{least}x", ratio >= least)


def threads(rounds: int) -> Iterator[Finding]:
    one, two = (_render(f"threads-{n}", 32, f"--threads={n}") for n in (1, 2))
    yield _doubling("threads", one, two, 1.85, rounds)
    yield _same_picture("threads-1", "threads-2")


def ranks(rounds: int) -> Iterator[Finding]:
    one, two = ([*MPIRUN, "-n", str(n), *_render(f"ranks-{n}", 128, "--threads=1")] for n in (1, 2))
    yield _doubling("ranks", one, two, 1.8, rounds)
    yield _same_picture("ranks-1", "ranks-2")


def checkpoints(_rounds: int) -> Iterator[Finding]:
    """They are timed within one run, since two runs differ by more than they cost."""
    samples = 64 * (os.process_cpu_count() or 1)
    run_once(_render("checkpoints-none", samples, "--checkpoint-every=100000"))
    run_once(_render("checkpoints", samples, "--stats"))
    phases = logged_phases()
    cost = phases["checkpoints"] / phases["render"]
    times = f"{cost:.1%} ({phases['checkpoints']:.2f} s and {phases['render']:.2f} s)"
    yield Finding("checkpoints: added time", times, "2%", cost < 0.02)
    yield _same_picture("checkpoints-none", "checkpoints")


ENTRIES = {entry.__name__: entry for entry in (threads, ranks, checkpoints)}
