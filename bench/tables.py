"""What the entries that fill a table share: their options, and the way figures are written."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bench.measure import Finding

# Every renderer is held to this many, so that figures from a larger machine mean the same.
THREADS = 2

type Size = tuple[int, int]


@dataclass(frozen=True)
class Options:
    rounds: int
    scale: float  # Of each side of a picture.

    def size(self, full: Size) -> Size:
        return max(16, round(full[0] * self.scale)), max(16, round(full[1] * self.scale))

    @property
    def seeds(self) -> range:
        """One for each round. Noise cannot be measured with fewer than two."""
        return range(max(2, self.rounds))


@dataclass(frozen=True)
class Table:
    heading: list[str]
    rows: list[list[str]]

    def markdown(self) -> str:
        heading, *rows = (f"| {' | '.join(cells)} |" for cells in (self.heading, *self.rows))
        return "\n".join([heading, "|---" * len(self.heading) + "|", *rows]) + "\n"


@dataclass(frozen=True)
class Entry:
    rows: list[str]
    run: Callable[[list[str], Options], Iterator[Finding | Table]]


def with_spread(values: Sequence[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def median_seconds(values: Sequence[float]) -> str:
    return f"{statistics.median(values):.2f} s"
