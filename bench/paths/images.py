"""The scenes' textures and sky, and the simple files that images are kept in."""

from pathlib import Path

import numpy as np

from bench.paths.meshes import Array, unit


def _noise(side: int, grain: tuple[float, float], seed: int) -> Array:
    """It tiles, and has a deviation of 1. `grain` is in texels, down and across."""
    frequency = np.fft.fftfreq(side)
    falloff = 1 / (1 + (grain[0] * frequency[:, None]) ** 2 + (grain[1] * frequency) ** 2)
    white = np.random.default_rng(seed).normal(size=(side, side))
    values = np.fft.ifft2(np.fft.fft2(white) * falloff).real
    return np.asarray(values / values.std())[..., None]


def wood(side: int = 1024) -> Array:
    planks = np.sin(np.arange(side) * 6 // side * 2.4)[:, None, None]
    return np.array([0.72, 0.52, 0.33]) * (1 + 0.07 * _noise(side, (8, 400), 1) + 0.12 * planks)


def wallpaper(side: int = 1024) -> Array:
    stripes = (np.arange(side) * 8 // side % 2)[None, :, None]
    plain = np.array([0.88, 0.86, 0.8]) - stripes * np.array([0.14, 0.08, 0.05])
    return np.asarray(plain * (1 + 0.02 * _noise(side, (20, 20), 2)))


def sky(width: int = 1024) -> Array:
    """Clouds, and a hazy sun that gives about half of the light."""
    rows, columns = np.indices((width // 2, width)) + 0.5
    tilt, turn = 2 * np.pi * rows / width, np.pi - 2 * np.pi * columns / width
    rays = np.dstack([np.sin(tilt) * np.cos(turn), np.sin(tilt) * np.sin(turn), np.cos(tilt)])
    height = np.maximum(rays[..., 2:], 0)
    clouds = np.maximum(_noise(width, (60, 150), 3)[: width // 2], 0)
    sun = np.exp(600 * (rays @ unit(np.array([-0.6, -0.35, 0.6])) - 1))[..., None]
    blue = np.array([0.55, 0.62, 0.72]) - np.sqrt(height) * np.array([0.42, 0.36, 0.15])
    return np.asarray(blue + 0.35 * clouds * height + 220 * sun * np.array([1, 0.9, 0.75]))


def write_ppm(path: Path, image: Array) -> None:
    levels = np.rint(255 * image.clip(0, 1)).astype(np.uint8)
    path.write_bytes(f"P6\n{image.shape[1]} {image.shape[0]}\n255\n".encode() + levels.tobytes())


def write_pfm(path: Path, image: Array) -> None:
    header = f"PF\n{image.shape[1]} {image.shape[0]}\n-1.0\n"
    path.write_bytes(header.encode() + image[::-1].astype("<f4").tobytes())


def read_pfm(path: Path) -> Array:
    _, size, scale, data = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    values = np.frombuffer(data, "<f4" if float(scale) < 0 else ">f4")
    return values.reshape(height, width, 3)[::-1].astype(np.float64)
