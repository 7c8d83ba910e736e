"""Solids as STL files, and plates of them as 3MF files."""

import struct
import uuid
from collections.abc import Sequence
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import lib3mf
import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from wartable.printing.output.archive import zipped
from wartable.printing.solids.plates import Plate
from wartable.printing.solids.shapes import cornered

_FINEST = 0.004
"""Detail below this is dropped, or corners would merge when they are written as short floats."""
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def _mesh(solid: Manifold) -> tuple[NDArray[np.float32], NDArray[np.uint32]]:
    mesh = cornered(solid.as_original().simplify(_FINEST)).to_mesh64()
    corners = np.asarray(mesh.vert_properties)[:, :3].round(5)
    return corners.astype(np.float32), np.array(mesh.tri_verts, np.uint32)


def stl(solid: Manifold, title: str) -> bytes:
    corners, triangles = _mesh(solid)
    facets = np.zeros(len(triangles), _FACET)
    facets["corners"] = corners[triangles]
    a, b, c = corners[triangles].astype(float).transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
    header = f"Wartable, in millimetres: {title}".encode("ascii", "replace")
    return struct.pack("<80sI", header, len(facets)) + facets.tobytes()


def three_mf(plate: Plate, title: str, credit: str) -> bytes:
    """Each kind of part is stored once, in the plate's colour, and placed as often as it occurs."""
    library = lib3mf.get_wrapper()
    model = library.CreateModel()
    model.SetUnit(lib3mf.ModelUnit.MilliMeter)
    model.SetBuildUUID(_identity(title))
    for key, value in (("Title", title), ("Copyright", credit), ("Application", "Wartable")):
        if value:
            model.GetMetaDataGroup().AddMetaData("", key, value, "xs:string", False)
    materials = model.AddBaseMaterialGroup()
    colour = library.RGBAToColor(*bytes.fromhex(plate.colour.rgb[1:]), 255)
    material = materials.AddMaterial(plate.colour.name, colour)
    stored = {}
    for index, spot in enumerate(plate.spots):
        name = spot.part.name
        if name not in stored:
            corners, triangles = _mesh(spot.part.solid)
            stored[name] = mesh = model.AddMeshObject()
            mesh.SetName(name)
            mesh.SetUUID(_identity(title, name))
            mesh.SetGeometry(
                _records(lib3mf.Position, corners), _records(lib3mf.Triangle, triangles)
            )
            mesh.SetObjectLevelProperty(materials.GetResourceID(), material)
        move = library.GetTranslationTransform(spot.x + spot.turned * spot.part.size[1], spot.y, 0)
        if spot.turned:
            move.Fields[0][:2], move.Fields[1][:2] = (0, 1), (-1, 0)
        model.AddBuildItem(stored[name], move).SetUUID(_identity(title, name, str(index)))
    with ZipFile(BytesIO(bytes(model.QueryWriter("3mf").WriteToBuffer()))) as dated:
        return zipped({name: dated.read(name) for name in dated.namelist()})


def _records(kind: Any, rows: NDArray[np.generic]) -> Sequence[object]:
    return list((kind * len(rows)).from_buffer_copy(rows.tobytes()))


def _identity(*names: str) -> str:
    """In place of the random one that lib3mf would give."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "/".join(names)))
