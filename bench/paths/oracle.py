"""Whether Lancer's pictures are those of its peers, with no regard to time."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench import corpus
from bench.measure import WORK, Finding
from bench.paths import peer, small_scenes
from bench.paths.agreement import block_sums
from bench.paths.images import read_image
from bench.paths.meshes import Array
from bench.paths.race import by_lancer, depths
from bench.paths.subjects import SKY, Subject
from bench.paths.view import framing
from bench.tables import Options, Table

SEEDS = range(8)
STANDARD_ERRORS = 4
# Beside the noise. The renderers' tables of metals and of albedos differ by about this much.
TOLERANCE = 0.01
MIN_PIXELS = 0.99

BLOCK_SIDE = 16
BLOCK_TOLERANCE = 0.06
MIN_BLOCKS = 0.9
# Blender refuses IridescenceSuzanne, which requires an extension that its importer lacks.
KHRONOS_MODELS = [
    "AlphaBlendModeTest",
    "AnisotropyRotationTest",
    "AnisotropyStrengthTest",
    "AttenuationTest",
    "Box With Spaces",
    "BoxInterleaved",
    "ClearCoatCarPaint",
    "ClearCoatTest",
    "EmissiveStrengthTest",
    "Fox",
    "GlamVelvetSofa",
    "GlassVaseFlowers",
    "InterpolationTest",
    "IridescentDishWithOlives",
    "LightsPunctualLamp",
    "MaterialsVariantsShoe",
    "MetalRoughSpheresNoTextures",
    "MultiUVTest",
    "NegativeScaleTest",
    "NormalTangentMirrorTest",
    "RiggedFigure",
    "SheenChair",
    "SimpleInstancing",
    "SimpleSparseAccessor",
    "SpecularTest",
    "TextureEncodingTest",
    "TextureSettingsTest",
    "TextureTransformMultiTest",
    "TextureTransformTest",
    "ToyCar",
    "TransmissionRoughnessTest",
    "TransmissionTest",
    "UnlitTest",
]


def _pictures(subject: Subject, seeds: range, folder: Path) -> tuple[Array, Array]:
    """Ours and theirs, with each seed."""
    folder.mkdir(parents=True, exist_ok=True)
    ours, theirs = ([folder / f"{by}-{seed}.pfm" for seed in seeds] for by in ("Lancer", "peer"))
    with peer.started(subject) as by_peer:
        for seed in seeds:
            by_lancer(subject, subject.samples, seed, ours[seed])
            by_peer(subject.samples, seed, theirs[seed])
    return np.array([*map(read_image, ours)]), np.array([*map(read_image, theirs)])


def _share_alike(ours: Array, theirs: Array) -> float:
    """Their first axis is the seed, and their last the channel."""
    error = np.sqrt((ours.var(axis=0, ddof=1) + theirs.var(axis=0, ddof=1)) / len(ours))
    allowed = STANDARD_ERRORS * error + TOLERANCE * theirs.mean(axis=0)
    return float((np.abs(ours.mean(axis=0) - theirs.mean(axis=0)) <= allowed).all(axis=-1).mean())


def against_mitsuba(names: list[str], options: Options) -> Iterator[Finding | Table]:
    for name in names:
        folder = WORK / "oracle" / name
        file = small_scenes.write(name, folder)
        subject = Subject("Mitsuba", file, options.size((32, 32)), 64, is_timed=False)
        ours, theirs = _pictures(subject, SEEDS, folder)
        share = _share_alike(ours, theirs)
        is_equally_bright = _share_alike(ours.mean(axis=(1, 2)), theirs.mean(axis=(1, 2))) == 1
        measured = f"{share:.1%} of pixels, mean {ours.sum() / theirs.sum() - 1:+.1%}"
        is_met = share >= MIN_PIXELS and is_equally_bright
        yield Finding(f"{name}: like Mitsuba's", measured, f"{MIN_PIXELS:.0%}", is_met)


def _model_file(name: str) -> Path:
    folder = corpus.find(f"gltf/{name}")
    return [*folder.glob("glTF-Binary/*.glb"), *folder.glob("glTF/*.gltf")][0]


def against_cycles(names: list[str], options: Options) -> Iterator[Finding | Table]:
    rows, everything = [], []
    for name in names:
        file, folder = _model_file(name), WORK / "khronos" / name
        width, height = size = options.size((160, 128))
        view = framing(file, width / height)
        subject = Subject("Cycles", file, size, 64, view=view, sky=corpus.find(SKY), is_timed=False)
        pictures = _pictures(subject, range(1), folder)
        shows_model = block_sums(depths(subject, folder), BLOCK_SIDE).any(axis=1)
        ours, theirs = (block_sums(p[0], BLOCK_SIDE).sum(axis=1)[shows_model] for p in pictures)
        alike = np.abs(ours - theirs) <= BLOCK_TOLERANCE * theirs
        everything += alike.tolist()
        share, mean = f"{alike.mean():.0%}", f"{ours.sum() / theirs.sum() - 1:+.1%}"
        is_met = bool(alike.mean() >= MIN_BLOCKS)
        measured = f"{share} of blocks, mean {mean}"
        yield Finding(f"{name}: like Cycles's", measured, f"{MIN_BLOCKS:.0%}", is_met)
        rows += [] if is_met else [[f"`{name}`", share, mean]]
    rows.append([f"All {len(names)} together", f"{np.mean(everything):.0%}", ""])
    yield Table(["Model", "Blocks that agree", "Mean"], rows)
