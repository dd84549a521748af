"""A path-traced scene, in terms that every renderer has. +Z is up."""

from dataclasses import dataclass, field

from bench.model import Vector

BLACK: Vector = (0, 0, 0)


@dataclass(frozen=True)
class Material:
    """Lambert's law plus a GGX lobe with no Fresnel term; or clear glass; or an emitter."""

    diffuse: Vector = BLACK
    texture: str | None = None  # An sRGB image, which multiplies `diffuse`.
    gloss: Vector = BLACK
    alpha: float = 0.1
    glass_index: float | None = None
    emission: Vector = BLACK


@dataclass(frozen=True)
class Part:
    file: str
    material: Material


@dataclass(frozen=True)
class Bulb:
    center: Vector
    radius: float
    radiance: float


@dataclass(frozen=True)
class Scene:
    parts: list[Part]
    eye: Vector
    target: Vector
    field_of_view: float  # Vertical, in degrees.
    bounces: int
    bulbs: list[Bulb] = field(default_factory=list)
    sky: str | None = None
    has_many_lights: bool = False  # With few, a light tree only slows Cycles down.
    size: tuple[int, int] = (512, 384)
    samples: int = 32  # What the peers are given.
