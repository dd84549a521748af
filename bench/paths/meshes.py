"""The meshes that the scenes are made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[np.float64]


@dataclass(frozen=True)
class Mesh:
    positions: Array
    triangles: NDArray[np.int64]
    uvs: Array
    normals: Array | None = None


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def joined(meshes: Iterable[Mesh]) -> Mesh:
    pieces = list(meshes)
    starts = np.cumsum([0, *(len(piece.positions) for piece in pieces)])
    normals = [piece.normals for piece in pieces if piece.normals is not None]
    return Mesh(
        np.concatenate([piece.positions for piece in pieces]),
        np.concatenate([piece.triangles + starts[i] for i, piece in enumerate(pieces)]),
        np.concatenate([piece.uvs for piece in pieces]),
        np.concatenate(normals) if normals else None,
    )


def quad(corner: ArrayLike, u: ArrayLike, v: ArrayLike) -> Mesh:
    """It faces along u cross v. A texture covers one unit of length."""
    shares = np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]])
    sides = np.array([u, v], dtype=float)
    uvs = shares * np.linalg.norm(sides, axis=1)
    return Mesh(np.asarray(corner) + shares @ sides, np.array([[0, 1, 3], [0, 3, 2]]), uvs)


def box(corner: ArrayLike, size: ArrayLike) -> Mesh:
    x, y, z = np.diag(np.asarray(size, dtype=float))
    return joined(
        face
        for u, v, w in ((x, y, z), (y, z, x), (z, x, y))
        for face in (quad(corner, v, u), quad(np.asarray(corner) + w, u, v))
    )


def tetrahedron(center: Array, radius: float) -> Mesh:
    corners = unit(np.array([[1.0, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]))
    faces = np.array([[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]])
    return Mesh(center + radius * corners, faces, np.zeros((4, 2)))


def write_ply(path: Path, mesh: Mesh) -> None:
    columns = [mesh.positions, mesh.uvs, *([] if mesh.normals is None else [mesh.normals])]
    vertices = np.hstack(columns).astype("<f4")
    faces = np.insert(mesh.triangles, 0, 3, axis=1).astype("<i4")
    names = ["x", "y", "z", "s", "t", "nx", "ny", "nz"][: vertices.shape[1]]
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {len(vertices)}",
        *(f"property float {name}" for name in names),
        f"element face {len(faces)}",
        "property list int int vertex_indices",
        "end_header\n",
    ]
    path.write_bytes("\n".join(header).encode() + vertices.tobytes() + faces.tobytes())
