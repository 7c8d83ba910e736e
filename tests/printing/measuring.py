"""Measurements taken from the files of a kit, with none of the code that made them."""

from io import BytesIO
from itertools import pairwise

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh
from pypdf import PdfReader

MM = 25.4 / 72
LAYER = 0.2


def pages(pdf):
    return PdfReader(BytesIO(pdf)).pages


def words(page):
    return " ".join(page.extract_text().split())


def fonts_of(page):
    return [font.get_object() for font in page["/Resources"]["/Font"].values()]


def sheet_size(page):
    return float(page.mediabox.width) * MM, float(page.mediabox.height) * MM


def paths(page):
    """The corners of each path of straight lines, in millimetres from the top left."""
    found, stack, matrix, height = [], [], np.eye(3), float(page.mediabox.height)
    for numbers, operator in page.get_contents().operations:
        if operator == b"q":
            stack.append(matrix)
        elif operator == b"Q":
            matrix = stack.pop()
        elif operator == b"cm":
            matrix = (
                np.column_stack([np.reshape(numbers, (3, 2)).astype(float), (0, 0, 1)]) @ matrix
            )
        elif operator in (b"m", b"l"):
            x, y, _ = np.array([*map(float, numbers), 1]) @ matrix
            if operator == b"m":
                found.append([])
            found[-1].append((x * MM, (height - y) * MM))
    return [np.array(path) for path in found]


def centres(page, corners, width):
    """The middle of each polygon with so many corners that is so wide."""
    alike = [
        path
        for path in paths(page)
        if len(np.unique(path.round(2), axis=0)) == corners
        and abs(np.ptp(path[:, 0]) - width) < 0.02
    ]
    middles = [(path.min(axis=0) + path.max(axis=0)) / 2 for path in alike]
    return np.unique(np.round(middles, 2), axis=0).reshape(-1, 2)


def strokes(page, length):
    """The two ends of each line of this length."""
    lines = (path for path in paths(page) if len(path) == 2)
    return [ends for ends in lines if abs(np.linalg.norm(ends[1] - ends[0]) - length) < 0.01]


def read_stl(stl):
    return trimesh.load(BytesIO(stl), "stl")


def as_solid(mesh):
    return Manifold(Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)))


def farthest_overhang(solid):
    """How far, to within 0.1 mm, any layer reaches out beyond the one below."""
    heights = np.arange(LAYER / 2 + 0.003, solid.bounding_box()[5], LAYER)
    layers, reach = [solid.slice(z) for z in heights], 0.01
    for below, above in pairwise(layers):
        while (above - below).area() > 0.01 and (above - below.offset(reach)).area() > 0.01:
            reach += 0.1
    return reach


def thinnest_wall(mesh, samples=1500):
    """The least distance through the solid between two faces that are within 45° of parallel."""
    solid, thinnest = as_solid(mesh), (np.inf, None)
    spread, faces = trimesh.sample.sample_surface(mesh, samples, seed=1)
    every = np.flatnonzero(mesh.area_faces > 0.02)[:: 1 + len(mesh.faces) // samples]
    starts = np.vstack([spread, mesh.triangles_center[every]])
    for start, normal in zip(starts, mesh.face_normals[[*faces, *every]], strict=True):
        for hit in solid.ray_cast(tuple(start - 0.01 * normal), tuple(start - 3 * normal))[:1]:
            if np.dot(hit.normal, normal) < -0.7:
                depth = np.linalg.norm(hit.position - start)
                thinnest = min(thinnest, (depth, start.round(1).tolist()), key=lambda pair: pair[0])
    return thinnest


def overlap(one, other):
    return (one ^ other).volume()
