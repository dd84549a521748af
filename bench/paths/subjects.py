"""The scenes of the races, each given to Lancer and to its peer as the same file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bench import corpus
from bench.measure import WORK
from bench.paths import hall, plain_plastic, small_scenes
from bench.paths.view import View, framing
from bench.tables import Options, Size

BOUNCES = 16
SKY = "hdr/spruit_sunrise_1k_HDR.hdr"
# The sizes keep each file's own proportions. Where there is a scene-mi3.xml, scene.xml names
# plugins that Mitsuba 3 does not have.
INTERIORS: dict[str, tuple[str, Size]] = {
    "living-room": ("mitsuba/living-room/scene-mi3.xml", (320, 180)),
    "staircase2": ("mitsuba/staircase2/scene.xml", (240, 240)),
    "veach-ajar": ("mitsuba/veach-ajar/scene-mi3.xml", (320, 180)),
}
# A door that is ajar takes far more samples than the others to give a picture.
INTERIOR_SAMPLES = {"living-room": 256, "staircase2": 256, "veach-ajar": 1024}
GUIDED = ["living-room", "veach-ajar"]
VOLUMES = {"beam": "fog-spot", "cloud": "smoke", "dense-ball": "grey-medium"}
MODELS = {
    "AlphaBlendModeTest": "glTF-Binary/AlphaBlendModeTest.glb",
    "Fox": "glTF-Binary/Fox.glb",
    "GlassVaseFlowers": "glTF-Binary/GlassVaseFlowers.glb",
    "MaterialsVariantsShoe": "glTF/MaterialsVariantsShoe.gltf",
    "MetalRoughSpheresNoTextures": "glTF-Binary/MetalRoughSpheresNoTextures.glb",
    "NormalTangentMirrorTest": "glTF-Binary/NormalTangentMirrorTest.glb",
}


@dataclass(frozen=True)
class Subject:
    peer: Literal["Mitsuba", "Cycles"]
    file: Path
    size: Size
    samples: int  # The peer's. Mitsuba's sampler wants a square number.
    bounces: int = BOUNCES
    view: View | None = None
    sky: Path | None = None
    is_timed: bool = True  # If not, the peer runs in whatever way starts soonest.
    is_guided: bool = False  # Whether Cycles uses its path guiding.

    def lancer_options(self) -> list[str]:
        options = [str(self.file), "--size={}x{}".format(*self.size)]
        if self.view:
            options += ["--no-studio", *self.view.options()]
        if self.sky:
            options.append(f"--environment={self.sky}")
        return options


def interior(name: str, options: Options) -> Subject:
    file, size = INTERIORS[name]
    return Subject("Mitsuba", corpus.find(file), options.size(size), INTERIOR_SAMPLES[name])


def guided(name: str, options: Options) -> Subject:
    """Cycles gets as many samples as it trains for by default."""
    file, size = INTERIORS[name]
    copy = plain_plastic.write(corpus.find(file), WORK / "paths" / name / "for-cycles.xml")
    return Subject("Cycles", copy, options.size(size), 128, is_guided=True)


def volume(name: str, options: Options) -> Subject:
    file = small_scenes.write(VOLUMES[name], WORK / "paths" / name)
    return Subject("Mitsuba", file, options.size((200, 200)), 64)


def model_file(name: str) -> Path:
    return corpus.find(f"gltf/{name}/{MODELS[name]}")


def model(name: str, options: Options) -> Subject:
    file = model_file(name)
    width, height = size = options.size((400, 300))
    view = framing(file, width / height)
    return Subject("Cycles", file, size, 64, view=view, sky=corpus.find(SKY))


def many_lights(_name: str, options: Options) -> Subject:
    file = hall.write(WORK / "hall.gltf")
    return Subject("Cycles", file, options.size((200, 160)), 64, hall.BOUNCES, hall.VIEW)
