"""Prints the seconds that the Manifold library takes to mesh the perforated plate."""

import sys
import time

from manifold3d import Manifold, OpType

from bench.openscad_designs import hole_centers


def main() -> None:
    side = int(sys.argv[1])
    start = time.perf_counter()
    hole = Manifold.cylinder(4, 1.5, 1.5, 32)
    plate = Manifold.cube((5 * side + 5, 5 * side + 5, 2))
    holes = [hole.translate((x, y, -1)) for x, y in hole_centers(side)]
    result = Manifold.batch_boolean([plate, *holes], OpType.Subtract)
    result.to_mesh()
    seconds = time.perf_counter() - start
    if result.genus() != side * side:
        sys.exit("Manifold's plate has the wrong number of holes")
    print(seconds)


if __name__ == "__main__":
    main()
