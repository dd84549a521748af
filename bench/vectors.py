"""The little vector arithmetic that the scenes need."""

import math

from bench.model import Vector


def cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def combine(*terms: tuple[float, Vector]) -> Vector:
    """The sum of each factor times its vector."""
    x, y, z = (sum(factor * vector[axis] for factor, vector in terms) for axis in range(3))
    return (x, y, z)


def unit(vector: Vector) -> Vector:
    return combine((1 / math.hypot(*vector), vector))
