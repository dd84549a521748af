"""Makes the pictures of the manual: all, or those that are named. Needs a display and xdotool."""

import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image, ImageGrab

from tools.manual.commands import PROGRAM, ROOT

WINDOW = (0, 0, 1500, 900)


def rendered(arguments: str, size: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "picture.png")
        command = [PROGRAM, "render", *arguments.split(), "--size", size, "-q", "-o", str(output)]
        subprocess.run(command, cwd=ROOT / "examples", check=True)
        return Image.open(output).convert("RGB")


def side_by_side(scene: str, *options: str, columns: int = 4) -> Image.Image:
    pictures = [rendered(f"{scene} {each}", "400x340") for each in options]
    sheet = Image.new("RGB", (400 * columns, 340 * math.ceil(len(pictures) / columns)))
    for i, picture in enumerate(pictures):
        sheet.paste(picture, (400 * (i % columns), 340 * (i // columns)))
    return sheet


def screenshot(arguments: str, *gestures: str) -> Image.Image:
    """Each gesture is a command of xdotool's."""
    with subprocess.Popen([PROGRAM, "view", *arguments.split()], cwd=ROOT / "examples") as viewer:
        # With no window manager, only a click gives the window the keyboard.
        for gesture in ("sleep 2", "mousemove 100 330 click 1", *gestures, "mousemove 1900 1100"):
            subprocess.run(["xdotool", *gesture.split()], check=True)
            time.sleep(0.5)
        time.sleep(4)
        picture = ImageGrab.grab(WINDOW).convert("RGB")
        viewer.kill()
    return picture


ORBIT = "mousemove 1200 800 mousedown 1 mousemove 1130 808 mousemove 1060 815 mouseup 1"
FINISHES = (
    *("lacquer:darkred", "rubber:#303030", "resin:teal", "printed:1:orange"),
    *("metal:gold", "brushed:silver", "cast:gray", "anodised:royalblue"),
    *("frosted:white", "walnut", "marble", "velvet:navy"),
)
PICTURES: dict[str, Callable[[], Image.Image]] = {
    "step-flat": partial(rendered, "first-sphere.scn --shading flat", "480x360"),
    **{
        f"step-{step}": partial(rendered, f"classroom.scn --shading {step}", "640x480")
        for step in ("diffuse", "phong", "shadows", "mirrors")
    },
    "step-textures": partial(rendered, "classroom.scn", "640x480"),
    "step-path": partial(rendered, "classroom.scn --mode path --view-transform linear", "640x480"),
    **{name: partial(rendered, f"{name}.scn", "640x360") for name in ("die", "lens", "caustics")},
    "materials": partial(rendered, "materials.scn --samples 32", "1120x630"),
    "beams": partial(rendered, "beams.scn --samples 48", "720x405"),
    "finishes": partial(
        side_by_side,
        "desk-set.scad --samples 32 --zoom 1.1",
        *(f"--material {style}" for style in FINISHES),
    ),
    "gearbox": partial(rendered, "gearbox.scn", "1280x960"),
    "shots": partial(
        side_by_side,
        "gearbox.csg",
        "",
        "--explode 1.2 --orbit 30,20",
        "--lighting daylight --hide saddlebrown",
        "--lighting soft --backdrop #c9d4dc --material printed:0.8:white --zoom 1.3",
    ),
    "bearing": partial(rendered, "bearing.scn --section -y", "640x360"),
    "desk-set": partial(rendered, "desk-set.scad", "800x600"),
    "studio": partial(
        side_by_side,
        "desk-set.scad",
        "",
        "--material metal:gold",
        "--outlines --view iso --orthographic --material matte:white",
        "--section -y",
    ),
    "inspector": partial(screenshot, "classroom.scn --pixel 440,440", "key v"),
    "inspector-boolean": partial(screenshot, "classroom.scn --pixel 690,300", "key v"),
    "viewer-side-by-side": partial(screenshot, "classroom.scn", "key 2"),
    "viewer-shot": partial(screenshot, "gearbox.scn", "key Escape", "sleep 12"),
    "viewer-overlays": partial(
        screenshot, "classroom.scn", "key c r", ORBIT, "mousemove 900 450 click --repeat 6 5"
    ),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        PICTURES[name]().save(ROOT / f"docs/images/{name}.jpg", quality=88, subsampling=0)
