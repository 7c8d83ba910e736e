"""Solids as STL files, and plates of them as 3MF files (core specification 1.3)."""

import struct
from html import escape

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from wartable.engine.display.pictures import tag
from wartable.printing.output.archive import zipped
from wartable.printing.solids.plates import Plate, Spot
from wartable.printing.solids.shapes import cornered

_FINEST = 0.004
"""Detail below this is dropped, or corners would merge when they are written as short floats."""
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_MODEL = "3D/3dmodel.model"
_CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
_CONTENT_TYPES = """<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>"""
_RELATIONSHIPS = f"""<Relationships
xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="rel0" Target="/{_MODEL}"
Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>"""
_MATERIALS_ID = 1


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
    solids = {spot.part.name: spot.part.solid for spot in plate.spots}
    ids = {name: number for number, name in enumerate(solids, _MATERIALS_ID + 1)}
    facts = {"Title": title, "Copyright": credit, "Application": "Wartable"}
    colour = tag("base", name_=plate.colour.name, displaycolor=plate.colour.rgb.upper())
    model = tag(
        "model",
        *(tag("metadata", escape(words), name_=key) for key, words in facts.items() if words),
        tag(
            "resources",
            tag("basematerials", colour, id=_MATERIALS_ID),
            *(_object(ids[name], name, solid) for name, solid in solids.items()),
        ),
        tag("build", *(_item(ids[spot.part.name], spot) for spot in plate.spots)),
        xmlns=_CORE,
        unit="millimeter",
    )
    files = {"[Content_Types].xml": _CONTENT_TYPES, "_rels/.rels": _RELATIONSHIPS, _MODEL: model}
    return zipped({name: (_XML + markup).encode() for name, markup in files.items()})


def _object(number: int, name: str, solid: Manifold) -> str:
    corners, triangles = _mesh(solid)
    vertices = (f'<vertex x="{x:.5f}" y="{y:.5f}" z="{z:.5f}"/>\n' for x, y, z in corners.tolist())
    faces = (f'<triangle v1="{a}" v2="{b}" v3="{c}"/>\n' for a, b, c in triangles.tolist())
    mesh = tag("mesh", tag("vertices", *vertices), tag("triangles", *faces))
    return tag("object", mesh, id=number, name_=name, type="model", pid=_MATERIALS_ID, pindex=0)


def _item(number: int, spot: Spot) -> str:
    """The transform is the three rows of a rotation, and then the shift."""
    rotation = "0 1 0 -1 0 0 0 0 1" if spot.turned else "1 0 0 0 1 0 0 0 1"
    x = spot.x + spot.turned * spot.part.size[1]
    return tag("item", objectid=number, transform=f"{rotation} {x:.4f} {spot.y:.4f} 0")
