"""Prints the seconds that the Manifold library takes to mesh the perforated plate.

It runs in the peers' older Python, so it imports none of ours, and takes the holes as JSON.
"""

import json
import sys
import time

from manifold3d import Manifold, OpType


def main() -> None:
    side = int(sys.argv[1])
    centers = json.loads(sys.argv[2])
    start = time.perf_counter()
    hole = Manifold.cylinder(4, 1.5, 1.5, 32)
    plate = Manifold.cube((5 * side + 5, 5 * side + 5, 2))
    holes = [hole.translate((x, y, -1)) for x, y in centers]
    result = Manifold.batch_boolean([plate, *holes], OpType.Subtract)
    result.to_mesh()
    seconds = time.perf_counter() - start
    if result.genus() != side * side:
        sys.exit("Manifold's plate has the wrong number of holes")
    print(seconds)


if __name__ == "__main__":
    main()
