"""Keeps a peer's process waiting with its scene loaded, so that it can take turns with Lancer."""

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from bench.measure import ROOT
from bench.paths.peers.job import ANSWER
from bench.paths.subjects import Subject
from bench.tables import THREADS

ENVIRONMENT = ROOT / ".env/peers"
PYTHON = ENVIRONMENT / "bin/python"

# From the samples, the seed and the picture's file to the seconds that rendering took.
type Renderer = Callable[[int, int, Path], float]


@contextmanager
def started(subject: Subject) -> Iterator[Renderer]:
    job = json.dumps(asdict(subject) | {"threads": THREADS}, default=str)
    with subprocess.Popen(
        [PYTHON, "-m", f"bench.paths.peers.with_{subject.peer.lower()}", job],
        cwd=ROOT,
        env=os.environ | {"DRJIT_LIBLLVM_PATH": str(ENVIRONMENT / "lib/libLLVM-20.so")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:

        def render(samples: int, seed: int, image: Path) -> float:
            assert process.stdin and process.stdout
            print(json.dumps([samples, seed, str(image)]), file=process.stdin, flush=True)
            log = []
            for line in process.stdout:
                if ANSWER in line:
                    return float(line.partition(ANSWER)[2])
                log.append(line)
            raise SystemExit(f"{subject.peer} failed on {subject.file}:\n{''.join(log)}")

        yield render
        process.communicate()
