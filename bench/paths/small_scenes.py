"""Small scenes in Mitsuba's XML, each of which shows one BSDF or one kind of medium."""

import struct
from pathlib import Path

import numpy as np

GRID_SIDE = 24


def _plugin(tag: str, kind: str, *inside: str, attributes: str = "", **values: float | str) -> str:
    """A value is a float, or a string that starts with its tag."""
    text = "".join(inside)
    for name, value in values.items():
        value_tag, content = value.split(" ", 1) if isinstance(value, str) else ("float", value)
        text += f'<{value_tag} name="{name}" value="{content}"/>'
    return f'<{tag} type="{kind}" {attributes}>{text}</{tag}>\n'


def _bsdf(kind: str, *inside: str, **values: float | str) -> str:
    return _plugin("bsdf", kind, *inside, attributes="", **values)


def _frame(steps: str) -> str:
    return f'<transform name="to_world">{steps}</transform>'


def _facing_origin(place: str) -> str:
    return _frame(f'<lookat origin="{place}" target="0,0,0" up="0,0,1"/>')


def _medium(scale: float, extinction: str, albedo: str, g: float) -> str:
    phase = _plugin("phase", "hg", g=g) if g else ""
    colors = f'<rgb name="sigma_t" value="{extinction}"/><rgb name="albedo" value="{albedo}"/>'
    return _plugin("medium", "homogeneous", phase, colors, attributes='id="m"', scale=scale)


def _filled(shape: str, bsdf: str, *more: str) -> str:
    return _plugin("shape", shape, bsdf, '<ref name="interior" id="m"/>', *more)


def _lamp(*more: str) -> str:
    place = _frame('<scale value="0.7"/><lookat origin="-2,-1,3" target="0,0,0" up="0,0,1"/>')
    glow = _plugin("emitter", "area", radiance="rgb 14,12,10")
    return _plugin("shape", "rectangle", place, glow, *more)


FLOOR = _plugin("shape", "rectangle", _frame('<scale value="4"/><translate z="-1.05"/>'))
SKY = _plugin("emitter", "constant", radiance="rgb 0.2,0.25,0.3")
POINT = _plugin("emitter", "point", _facing_origin("-1.5,-1,2.5"), intensity="rgb 20")
# Its edge is hard, since the two renderers soften one differently.
SPOT = _plugin(
    "emitter", "spot", _facing_origin("-2,0,3"), intensity="rgb 60", cutoff_angle=20, beam_width=20
)
NULL, GLASS = _bsdf("null"), _bsdf("dielectric")
GGX, GOLD, RED = "string ggx", "string Au", "rgb 0.7,0.2,0.1"
CHECKS = _plugin(
    "texture",
    "checkerboard",
    '<transform name="to_uv"><scale x="4" y="2"/></transform>',
    attributes='name="NAME"',
    color0=0.1,
    color1=0.6,
)
BSDFS = {
    "conductor-beckmann": _bsdf("roughconductor", material=GOLD, alpha=0.3),
    "conductor-ggx": _bsdf("roughconductor", material=GOLD, alpha=0.3, distribution=GGX),
    "brushed-beckmann": _bsdf("roughconductor", alpha_u=0.4, alpha_v=0.08),
    "brushed-ggx": _bsdf("roughconductor", alpha_u=0.08, alpha_v=0.4, distribution=GGX),
    "textured-roughness": _bsdf("roughconductor", CHECKS.replace("NAME", "alpha")),
    "dielectric-beckmann": _bsdf("roughdielectric", alpha=0.25),
    "dielectric-ggx": _bsdf("roughdielectric", alpha=0.25, distribution=GGX),
    "dielectric-brushed": _bsdf("roughdielectric", alpha_u=0.1, alpha_v=0.35, distribution=GGX),
    "plastic-beckmann": _bsdf("roughplastic", alpha=0.2, diffuse_reflectance=RED),
    "plastic-ggx": _bsdf("roughplastic", alpha=0.2, diffuse_reflectance=RED, distribution=GGX),
    "blend": _bsdf(
        "blendbsdf",
        CHECKS.replace("NAME", "weight"),
        _bsdf("diffuse", reflectance=RED),
        _bsdf("roughconductor", alpha=0.2),
    ),
}
GREY, COLORED = _medium(2, "1", "0.8", 0), _medium(4, "0.25,0.5,1", "0.95,0.8,0.5", 0.6)
SMOKE = _plugin(
    "medium",
    "heterogeneous",
    _plugin(
        "volume",
        "gridvolume",
        _frame('<scale value="2"/><translate value="-1"/>'),
        attributes='name="sigma_t"',
        filename="string smoke.vol",
    ),
    _plugin("phase", "hg", g=0.3),
    attributes='id="m"',
    albedo="rgb 0.9,0.85,0.8",
    scale=8,
)
BALL = _plugin("shape", "sphere", _bsdf("diffuse", reflectance=RED), radius=0.7)
STAGE = FLOOR + SKY + _lamp()
FOG = _medium(0.12, "1", "0.8", 0.4)
# What is in each, and whether the sensor is in the medium.
SCENES: dict[str, tuple[str, bool]] = {
    **{name: (STAGE + _plugin("shape", "sphere", bsdf), False) for name, bsdf in BSDFS.items()},
    "grey-medium": (GREY + STAGE + _filled("sphere", NULL), False),
    "colored-medium": (COLORED + STAGE + _filled("cube", NULL), False),
    "medium-in-glass": (COLORED + STAGE + _filled("sphere", GLASS), False),
    "smoke": (SMOKE + STAGE + _filled("cube", NULL), False),
    "smoke-in-glass": (SMOKE + STAGE + _filled("sphere", GLASS), False),
    "fog-point": (FOG + FLOOR + BALL + POINT, True),
    "fog-spot": (FOG + FLOOR + BALL + SPOT, True),
    "fog-area": (FOG + FLOOR + BALL + _lamp(), True),
    "fog-sky": (
        FOG + FLOOR + BALL + SKY + _filled("sphere", NULL, '<float name="radius" value="8"/>'),
        True,
    ),
}


def _smoke() -> bytes:
    """A ball of billows, as a .vol file."""
    x, y, z = np.meshgrid(*[np.linspace(-1, 1, GRID_SIDE)] * 3, indexing="ij")
    billows = 0.35 * np.sin(7 * x + 1) * np.sin(5 * y) * np.sin(6 * z + 2 * x)
    density = np.clip(1 - np.sqrt(x * x + y * y + z * z) + billows, 0, None)
    header = struct.pack("<3sB5i6f", b"VOL", 3, 1, *density.shape, 1, 0, 0, 0, 1, 1, 1)
    return header + bytes(density.astype("<f4").tobytes())


def write(name: str, folder: Path) -> Path:
    body, is_in_medium = SCENES[name]
    film = _plugin("film", "hdrfilm", width="integer 64", height="integer 64")
    around = '<ref id="m"/>' if is_in_medium else ""
    sensor = _plugin("sensor", "perspective", _facing_origin("2,-5,2"), film, around, fov=35)
    integrator = _plugin("integrator", "volpath" if 'id="m"' in body else "path")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "smoke.vol").write_bytes(_smoke())
    file = folder / "scene.xml"
    file.write_text(f'<scene version="3.0.0">\n{integrator}{body}{sensor}</scene>\n')
    return file
