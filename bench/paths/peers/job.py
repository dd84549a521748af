"""What the peers' scripts share. Each is given its scene as an argument, and then takes orders."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

# Tells an answer from whatever else the peer prints.
ANSWER = "seconds of rendering:"

Fields = dict[str, Any]


def subject() -> Fields:
    fields: Fields = json.loads(sys.argv[1])
    return fields


def serve(render: Callable[[int, int], tuple[float, Any]]) -> None:
    """`render` takes samples and a seed, and gives seconds and RGB rows from the bottom up."""
    for line in sys.stdin:
        samples, seed, file = json.loads(line)
        seconds, rows = render(samples, seed)
        header = f"PF\n{rows.shape[1]} {rows.shape[0]}\n-1.0\n"
        Path(file).write_bytes(header.encode() + np.asarray(rows, "<f4").tobytes())
        print(ANSWER, seconds, flush=True)
