"""A small scene model that each renderer's writer translates, so that all get the same scene."""

from dataclasses import dataclass
from typing import Literal

type Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Material:
    diffuse: Vector
    specular: float = 0.0
    exponent: float = 1.0
    mirror: float = 0.0


@dataclass(frozen=True)
class Sphere:
    center: Vector
    radius: float


@dataclass(frozen=True)
class Box:
    center: Vector
    size: Vector


@dataclass(frozen=True)
class Cylinder:
    """Upright, from `base`."""

    base: Vector
    radius: float
    height: float


@dataclass(frozen=True)
class Floor:
    height: float


@dataclass(frozen=True)
class Boolean:
    operation: Literal["Union", "Intersection", "Difference"]
    operands: list["Shape"]


type Shape = Sphere | Box | Cylinder | Floor | Boolean


@dataclass(frozen=True)
class PointLight:
    position: Vector
    level: float


@dataclass(frozen=True)
class Scene:
    objects: list[tuple[Shape, Material]]
    lights: list[PointLight]
    eye: Vector
    target: Vector
    field_of_view: float  # Vertical, in degrees.
    size: tuple[int, int]
    ambient: float = 0.1
    depth: int = 8
