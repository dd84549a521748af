"""Draws the ratios as bars, on a logarithmic scale."""

import math
from pathlib import Path

COLORS = ("#f0b470", "#e07b22", "#3b82c4", "#4ea36b")
LEFT, DOUBLING, BAR = 90, 62, 13


def write_chart(path: Path, ratios: dict[str, dict[str, float]]) -> None:
    """`ratios` is by scene, then by peer."""
    shapes = ['<text x="10" y="20" font-size="14">How many times as fast as each peer</text>']
    y = 34
    for scene, by_peer in ratios.items():
        shapes.append(
            f'<text x="{LEFT - 10}" y="{y + 2 * BAR + 4}" text-anchor="end">{scene}</text>'
        )
        for (peer, ratio), color in zip(by_peer.items(), COLORS, strict=True):
            width = max(1, DOUBLING * math.log2(ratio))
            shapes += [
                f'<rect x="{LEFT}" y="{y}" width="{width:.0f}" height="{BAR - 2}" fill="{color}"/>',
                f'<text x="{LEFT + width + 5:.0f}" y="{y + BAR - 3}">{ratio:.1f} {peer}</text>',
            ]
            y += BAR
        y += BAR
    path.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{y}" font-size="11" '
        'font-family="sans-serif">\n<rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )
