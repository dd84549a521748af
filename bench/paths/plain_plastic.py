"""Copies a Mitsuba scene with its plastics as a material that Cycles has too.

Mitsuba's coat dims light that comes in at a slant, and Blender's does not: a floor that is lit from
a window then differs by a tenth. A blend of a diffuse and a glossy lobe is the same in both.
"""

import xml.etree.ElementTree as ET
from pathlib import Path

# They leave about as much gloss and colour as the coat does.
BLEND = """<bsdf type="blendbsdf"><float name="weight" value="0.25"/><bsdf type="diffuse"/>
<bsdf type="roughconductor"><string name="material" value="none"/>
<rgb name="specularReflectance" value="0.24, 0.24, 0.24"/></bsdf></bsdf>"""


def _blend_for(plastic: ET.Element) -> ET.Element:
    blend = ET.fromstring(BLEND)
    diffuse, glossy = blend.findall("bsdf")
    for parameter in plastic:
        if parameter.get("name") in ("alpha", "distribution"):
            glossy.append(parameter)
        elif parameter.get("name") == "diffuseReflectance":
            parameter.set("name", "reflectance")
            diffuse.append(parameter)
    return blend


def write(file: Path, copy: Path) -> Path:
    tree = ET.parse(file)
    for name in tree.findall(".//string[@name='filename']"):
        name.set("value", str(file.parent.resolve() / name.attrib["value"]))
    for parent in tree.findall(".//bsdf[@type='roughplastic']/.."):
        parent[:] = [_blend_for(plastic) for plastic in parent]
    copy.parent.mkdir(parents=True, exist_ok=True)
    tree.write(copy)
    return copy
