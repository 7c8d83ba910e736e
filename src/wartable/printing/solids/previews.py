"""Pictures of solids, shaded and outlined, drawn with a depth buffer and no graphics card."""

from base64 import b64encode
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from wartable.engine.display.pictures import SVG, tag
from wartable.printing.contract import Scene

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_SAMPLES = 2
"""Across each pixel."""
_CAMERA = ((0, 0, -24), (-56, 0, 0))
_LIGHT = np.array([-0.42, 0.66, 0.62])
_CREASE = 0.86
"""Faces are parted by a line where the cosine between them is less."""


def portrait(scene: Scene, width: int, height: int, plain: bool = False) -> Image.Image:
    """The scene from the front and above, as large as fits. `plain` leaves out the colours."""
    meshes = [solid.rotate(_CAMERA[0]).rotate(_CAMERA[1]).to_mesh64() for solid, _ in scene]
    each = [np.asarray(mesh.vert_properties)[:, :3][np.asarray(mesh.tri_verts)] for mesh in meshes]
    paints = [list(bytes.fromhex("ffffff" if plain else colour.rgb[1:])) for _, colour in scene]
    triangles, colours = np.concatenate(each), np.repeat(paints, [len(t) for t in each], axis=0)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    facing = normals[:, 2] > 1e-9
    triangles, colours, normals = triangles[facing], colours[facing], normals[facing]
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)

    size = np.array([width, height]) * _SAMPLES
    low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
    scale = ((size - 8) / (high - low)[:2]).min()
    triangles = (triangles - (low + high) / 2) * scale + [*(size / 2), 0]
    seen, depth = _nearest(triangles, normals, *size)

    light = (normals @ _LIGHT).clip(0)[:, None]
    shades = colours * (0.8 + 0.2 * light if plain else 0.55 + 0.5 * light) + 14 * light**6
    pixels = np.vstack([shades.clip(0, 255), [255] * 3]).astype(np.uint8)[seen]
    pixels[_edges(np.vstack([normals, [0, 0, -1]]).astype(np.float32)[seen], depth)] //= 3
    return Image.fromarray(pixels[::-1]).reduce(_SAMPLES)


def as_svg(image: Image.Image) -> str:
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    source = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
    inside = tag("image", href=source, width=image.width, height=image.height)
    return tag("svg", inside, xmlns=SVG, viewBox=f"0 0 {image.width} {image.height}")


def _runs(starts: Floats, stops: Floats) -> tuple[Indices, Indices]:
    """Every whole number from each start to its stop, and which run it belongs to."""
    first = np.ceil(starts).astype(np.intp)
    lengths = (np.ceil(stops).astype(np.intp) - first).clip(0)
    run = np.repeat(np.arange(len(first)), lengths)
    return np.arange(len(run)) - (np.cumsum(lengths) - lengths - first)[run], run


def _nearest(triangles: Floats, normals: Floats, width: int, height: int) -> tuple[Indices, Floats]:
    """For each pixel, the triangle that shows there (or -1) and its depth."""
    rows, owners = _runs(triangles[:, :, 1].min(axis=1), triangles[:, :, 1].max(axis=1))
    starts = triangles[owners]
    ends = np.roll(starts, 1, axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        along = (rows[:, None] - starts[..., 1]) / (ends[..., 1] - starts[..., 1])
        crossings = starts[..., 0] + along * (ends[..., 0] - starts[..., 0])
    crossings[~((along >= 0) & (along <= 1))] = np.nan
    xs, spans = _runs(np.nanmin(crossings, axis=1), np.nanmax(crossings, axis=1))
    ys, owners = rows[spans], owners[spans]
    slopes = normals[:, :2] / normals[:, 2:]
    level = triangles[:, 0, 2] + (slopes * triangles[:, 0, :2]).sum(axis=1)
    depths = level[owners] - slopes[owners, 0] * xs - slopes[owners, 1] * ys
    pixels = ys * width + xs
    depth, seen = np.full(width * height, -1e6), np.full(width * height, -1)
    np.maximum.at(depth, pixels, depths)
    in_front = depths == depth[pixels]
    seen[pixels[in_front]] = owners[in_front]
    return seen.reshape(height, width), depth.reshape(height, width)


def _edges(normals: NDArray[np.float32], depth: Floats) -> NDArray[np.bool_]:
    edges = np.zeros(depth.shape, bool)
    for axis in (0, 1):
        edges |= np.einsum("yxn,yxn->yx", normals, np.roll(normals, 1, axis)) < _CREASE
        edges |= np.abs(np.roll(depth, 1, axis) + np.roll(depth, -1, axis) - 2 * depth) > 6
    return edges
