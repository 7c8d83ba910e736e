"""Every part, as its STL file has it, can be printed; and the plates hold them all."""

import re
import subprocess
from collections import Counter
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from manifold3d import Manifold

from tests.printing.kits import GAMES, LARGEST, SMALLEST, kit_of, models_of, ordered
from tests.printing.measuring import as_solid, farthest_overhang, read_stl, thinnest_wall
from wartable.engine import WartableError
from wartable.printing.output.meshes import stl
from wartable.printing.solids.plates import check_bed

pytestmark = pytest.mark.slow
ORDERS = {
    **{game: ordered(game) for game in GAMES},
    "icbm-large-loose": ordered("icbm", LARGEST["icbm"], clearance_mm=1, bed_mm=(250, 210)),
    "icbm-small-tight": ordered("icbm", SMALLEST["icbm"], clearance_mm=0.1, bed_mm=(60, 60)),
    "airships-large-loose": ordered("airships", {"size": 6, "levels": 2}, clearance_mm=1),
    "airships-flat-tight": ordered(
        "airships", SMALLEST["airships"], clearance_mm=0.1, bed_mm=(90, 90)
    ),
    "nanobots-small-tight": ordered("nanobots", ball_mm=6, clearance_mm=0.1),
    "nanobots-large-loose": ordered("nanobots", ball_mm=20, clearance_mm=1, bed_mm=(250, 240)),
}


@pytest.mark.parametrize("order", ORDERS.values(), ids=ORDERS)
def test_each_part_is_one_watertight_solid_that_needs_no_supports_and_has_no_thin_wall(order):
    for part in models_of(order).parts:
        mesh = read_stl(stl(part.solid, part.name))
        assert mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0, part.name
        assert mesh.body_count == 1, part.name
        on_bed = mesh.triangles[:, :, 2].max(axis=1) == 0
        assert mesh.bounds[0, 2] == 0 and mesh.area_faces[on_bed].sum() > 50, part.name
        assert (np.sort(mesh.extents[:2]) < sorted(order.bed_mm)).all(), part.name
        # A layer may stand out by its own height. Only the d12's shallow numerals do more.
        assert farthest_overhang(as_solid(mesh)) < (0.75 if part.name == "d12" else 0.25), part.name
        wall, where = thinnest_wall(mesh)
        assert wall >= 1.2, (part.name, where)


def test_the_measures_catch_a_ledge_and_a_thin_wall():
    table = Manifold.cube((4, 4, 4)) + Manifold.cube((6, 4, 1)).translate((0, 0, 3))
    assert farthest_overhang(table) == pytest.approx(2, abs=0.1)
    assert thinnest_wall(read_stl(stl(table, "")))[0] == pytest.approx(1)


def placed_parts(three_mf):
    """The name and the bounding box of each item on a plate, and the plate's colours."""
    model = ElementTree.fromstring(ZipFile(BytesIO(three_mf)).read("3D/3dmodel.model"))
    assert model.get("unit") == "millimeter"
    objects = {each.get("id"): each for each in model.iterfind(".//{*}object")}
    items = []
    for item in model.iterfind(".//{*}item"):
        mesh = objects[item.get("objectid")]
        corners = np.array(
            [[v.get(a) for a in "xyz"] for v in mesh.iterfind(".//{*}vertex")], float
        )
        move = np.array(item.get("transform").split(), float).reshape(4, 3)
        assert np.linalg.det(move[:3]) == pytest.approx(1)
        corners = corners @ move[:3] + move[3]
        items.append((mesh.get("name"), corners.min(axis=0), corners.max(axis=0)))
    return items, [base.get("name") for base in model.iterfind(".//{*}base")]


@pytest.mark.parametrize(
    "order",
    [*map(ordered, GAMES), ordered("icbm", bed_mm=(130, 250), only="3d")],
    ids=[*GAMES, "narrow-bed"],
)
def test_the_plates_hold_every_part_by_colour_on_the_bed_and_apart(order):
    kit, found = kit_of(order), Counter()
    for plate in kit.facts["plates"]:
        items, (colour,) = placed_parts(kit.files[plate["file"]])
        for name, low, high in items:
            found[name, colour] += 1
            assert low[2] == 0 and (low[:2] > 2).all() and (high[:2] + 2 < order.bed_mm).all()
        for (_, low, high), (_, other_low, other_high) in combinations(items, 2):
            assert np.maximum(low - other_high, other_low - high)[:2].max() > 3
    parts = kit.facts["parts"]
    assert found == {(p["name"], c): count for p in parts for c, count in p["colours"].items()}


@pytest.mark.parametrize("game", GAMES)
def test_the_reference_library_reads_every_plate_strictly_and_finds_closed_solids(game, tmp_path):
    lib3mf = pytest.importorskip("lib3mf", reason="it has no wheel for Arm Linux")
    kit = kit_of(ordered(game))
    for plate in kit.facts["plates"]:
        (tmp_path / "plate.3mf").write_bytes(kit.files[plate["file"]])
        model = lib3mf.get_wrapper().CreateModel()
        reader = model.QueryReader("3mf")
        reader.SetStrictModeActive(True)
        reader.ReadFromFile(str(tmp_path / "plate.3mf"))
        assert reader.GetWarningCount() == 0
        items, found = model.GetBuildItems(), Counter()
        while items.MoveNext():
            mesh = model.GetMeshObjectByID(items.GetCurrent().GetObjectResourceID())
            assert mesh.IsManifoldAndOriented()
            found[mesh.GetName()] += 1
        assert found == plate["parts"]


@pytest.mark.parametrize(
    ("game", "wishes"), [*((g, {}) for g in GAMES), ("nanobots", {"ball_mm": 20})]
)
def test_a_small_bed_is_refused_with_a_size_that_will_do(game, wishes):
    def check(side):
        order = ordered(game, bed_mm=(side, side), **wishes)
        check_bed(models_of(order).parts, order)

    with pytest.raises(WartableError, match="bed of 30 × 30 mm is too small") as refusal:
        check(30)
    enough = int(re.search(r"--bed (\d+)", str(refusal.value))[1])
    check(enough)
    with pytest.raises(WartableError, match="too small"):
        check(enough - 1)


def sliced(name, content, folder):
    """The slicer's G-code, once it has had nothing to repair or to warn of."""
    model, gcode = folder / name.split("/")[-1], folder / "out.gcode"
    model.write_bytes(content)
    settings = (
        "--bed-shape 0x0,180x0,180x180,0x180 --center 90,90 --layer-height 0.2 "
        "--first-layer-height 0.2 --perimeters 2 --fill-density 15% --top-solid-layers 4 "
        "--bottom-solid-layers 4 --skirts 0 --filament-density 1.24 --solid-infill-below-area 0"
    )
    command = ["prusa-slicer", "--datadir", folder, "--info", "--export-gcode", *settings.split()]
    done = subprocess.run(
        [*command, "-o", gcode, model], capture_output=True, text=True, check=True
    )
    assert set(re.findall(r"manifold = (\w+)", done.stdout)) == {"yes"}, name
    assert not re.search("warning|error|empty layer", done.stdout + done.stderr, re.I), name
    return gcode.read_text()


@pytest.mark.parametrize("game", GAMES)
def test_prusaslicer_slices_every_kind_of_part_and_agrees_on_the_filament(game, tmp_path):
    kit = kit_of(ordered(game))
    kinds = {
        re.sub(r"\w+ (airship)|(level|board) .*", r"\1\2", p["name"]): p for p in kit.facts["parts"]
    }
    for part in kinds.values():
        gcode = sliced(part["file"], kit.files[part["file"]], tmp_path)
        assert gcode.count(";LAYER_CHANGE") == pytest.approx(part["size_mm"][2] / 0.2, abs=2)
        grams = float(re.search(r"; filament used \[g\] = ([\d.]+)", gcode)[1])
        assert part["grams"] == pytest.approx(grams, rel=0.25), part["name"]
    test_plate = kit.facts["plates"][0]["file"]
    assert ";LAYER_CHANGE" in sliced(test_plate, kit.files[test_plate], tmp_path)
