"""Parts that must go together do, by geometry: they neither collide nor fall through."""

import math
from itertools import combinations

import numpy as np
import pytest
from manifold3d import Manifold

from tests.printing.kits import models_of, ordered, solids_of
from tests.printing.measuring import overlap, read_stl
from wartable.games.airships.kit import models as airships
from wartable.games.icbm.kit import models as icbm
from wartable.games.nanobots.kit import models as nanobots
from wartable.games.nanobots.kit.sizes import Sizes
from wartable.printing.output.meshes import stl
from wartable.printing.solids import dice
from wartable.printing.solids.jigsaw import THICKNESS
from wartable.printing.solids.shapes import around, grounded, union

pytestmark = pytest.mark.slow
NONE = pytest.approx(0, abs=0.01)
CLEARANCES = (0.1, 0.4, 1)


def lifted(solid, z, x=0, y=0):
    return solid.translate((x, y, z))


def assert_rests(upper, lower, held=True):
    """It touches nothing where it is, cannot sink, and if `held` cannot slide off either."""
    assert overlap(upper, lower) == NONE
    assert overlap(lifted(upper, -0.7), lower) > 0.1
    for x, y in around(4, 1.6) if held else ():
        assert overlap(lifted(upper, 0, x, y), lower) > 0.05


@pytest.fixture(scope="module", params=[(10, 0.4), (6, 0.1), (20, 1)], ids=str)
def fleet(request):
    ball, clearance = request.param
    order = ordered("nanobots", ball_mm=ball, clearance_mm=clearance, bed_mm=(250, 250))
    sizes, solids = Sizes.of(order), solids_of(order)
    sphere = Manifold.sphere(ball / 2, 24)
    balls = union(lifted(sphere, sizes.deck, x, y) for x, y in nanobots.cups(sizes))
    covers = {
        name: grounded(solids[name].rotate(nanobots.OVER)) for name in ("shield", "megashield")
    }
    return sizes, {**solids, **covers, "balls": balls, "loaded": solids["ship"] + balls}


def test_a_finished_marker_rests_on_the_middle_ball_clear_of_the_others(fleet):
    sizes, solids = fleet
    rim = sizes.deck + sizes.ball * math.sqrt(0.5**2 - 0.35**2)
    assert_rests(lifted(solids["finished marker"], rim + 0.05), solids["balls"])


def test_seven_balls_seat_in_a_ship_and_in_each_part_of_a_mothership(fleet):
    sizes, solids = fleet
    assert len(solids["balls"].decompose()) == 7
    assert_rests(solids["balls"], solids["ship"])
    for x, y in nanobots.spaces(sizes):
        assert_rests(
            lifted(solids["balls"], 0.4 if x or y else 5, x, y), solids["mothership"], False
        )


def test_a_shield_clears_a_loaded_ship_and_all_that_can_stand_beside_it(fleet):
    sizes, solids = fleet
    shield, beside = solids["shield"], around(6, sizes.pitch)
    assert shield.min_gap(solids["loaded"], 2) > 0.35
    assert overlap(lifted(shield, 0, 0.25 * sizes.ball, 0), solids["ship"]) > 0.1
    for x, y in beside:
        assert shield.min_gap(lifted(solids["loaded"] + shield, 0, x, y), 2) > 0.35
    for x, y in around(6, 2 * sizes.pitch) + around(6, math.sqrt(3) * sizes.pitch, 30):
        assert overlap(lifted(shield, 0, x, y), solids["mothership"]) == NONE


def test_a_megashield_clears_seven_shielded_ships_and_the_twelve_around_them(fleet):
    sizes, solids = fleet
    mega, shielded = solids["megashield"], solids["loaded"] + solids["shield"]
    docks = around(6, 2 * sizes.pitch) + around(6, math.sqrt(3) * sizes.pitch, 30)
    for x, y in nanobots.spaces(sizes) + docks:
        assert mega.min_gap(lifted(shielded, 0, x, y), 1) > 0.35
    assert overlap(mega, lifted(mega, 0, 3 * sizes.pitch)) == NONE
    for x, y in (docks[0], docks[6]):
        assert_rests(lifted(mega, nanobots.PLATFORM, x, y), solids["mothership"], held=False)


def test_the_pitch_follows_the_pieces():
    assert Sizes(10, 0.4).pitch == 42
    assert Sizes(8, 0.4).pitch < 42 < Sizes(10, 0.8).pitch < Sizes(12, 0.8).pitch


def test_the_test_piece_has_the_kits_own_cup_among_three(fleet):
    sizes, solids = fleet
    top = solids["fit test"].bounding_box()[5]
    rims = [
        np.ptp(ring, axis=0).min() for ring in solids["fit test"].slice(top - 0.01).to_polygons()
    ]
    cups = [rim for rim in rims if sizes.ball < rim < sizes.ball + 2]
    assert len(cups) == 3
    assert min(abs(cup - sizes.ball - sizes.clearance) for cup in cups) < 0.012 * sizes.ball


@pytest.mark.parametrize("clearance", CLEARANCES)
def test_warheads_and_markers_stack_and_a_marker_sits_on_either_piece(clearance):
    warhead, marker, city = icbm.warhead(clearance), icbm.marker(clearance), icbm.city()
    assert_rests(lifted(warhead, icbm.WARHEAD_STEP), warhead)
    assert_rests(lifted(marker, icbm.MARKER_STEP), marker)
    assert_rests(lifted(marker, icbm.WARHEAD_STEP - 1.3), warhead)
    assert_rests(lifted(marker, icbm.ROOFS), city)
    for piece in (warhead, marker, city):
        assert max(np.abs(np.reshape(piece.bounding_box(), (2, 3))[:, :2]).flat) < icbm.PITCH_MM / 2


@pytest.mark.parametrize(("bed", "clearance", "tiles"), [(180, 0.4, 2), (100, 0.1, 9), (300, 1, 1)])
def test_the_tiles_join_into_the_whole_board_and_hold_together(bed, clearance, tiles):
    solids = solids_of(ordered("icbm", bed_mm=(bed, bed), clearance_mm=clearance))
    board = [solid for name, solid in solids.items() if name.startswith("board")]
    assert len(board) == tiles
    assert all(overlap(*pair) == NONE for pair in combinations(board, 2))
    width, depth = 6 * icbm.PITCH_MM + 14, 8 * icbm.PITCH_MM + 14
    assert union(board).slice(1).area() == pytest.approx(width * depth, rel=0.005)
    for tile in board if tiles > 1 else ():
        others = union(other for other in board if other is not tile)
        assert all(overlap(lifted(tile, 0, x, y), others) > 0.1 for x, y in around(4, 2))


@pytest.mark.parametrize(("size", "clearance"), [(3, 0.4), (2, 0.1), (5, 1)])
def test_the_stand_goes_together_with_room_for_a_hand_and_a_ship_in_every_space(size, clearance):
    order = ordered("airships", {"size": size, "levels": 2}, clearance_mm=clearance)
    models, solids = models_of(order), solids_of(order)
    stand = [solid for solid, _ in models.scene[:-4]]
    fixed = [
        part for part in models.parts if part.name.startswith(("level", "any", "post", "foot"))
    ]
    assert len(stand) == sum(part.count for part in fixed)
    whole = union(stand)
    assert whole.volume() == pytest.approx(sum(solid.volume() for solid in stand), abs=0.5)
    level = next(solid for solid in stand if solid.bounding_box()[2] > airships.HEADROOM)
    assert_rests(
        level, union(solid for solid in stand if solid.bounding_box()[2] < airships.HEADROOM)
    )

    deck, pitch = airships.FOOT + THICKNESS, airships.PITCH_MM
    ship = grounded(solids["red airship"].rotate(airships.FLYING)).translate((-22, 0, deck))
    for column, row in np.ndindex(size, size):
        assert_rests(
            lifted(ship, 0, (column + 0.5) * pitch, (row + 0.5) * pitch), whole, held=False
        )
    hand = Manifold.cube((80, (size + 1) * pitch, 78))
    assert overlap(hand.translate((1, -pitch / 2, deck + 1)), whole) == NONE


def test_an_airship_balances_on_its_gondola_and_rudder():
    ship = grounded(airships.airship(4).rotate(airships.FLYING))
    tail, _, nose, _ = ship.slice(0.01).bounds()
    mesh = read_stl(stl(ship, ""))
    for if_solid_or_hollow in (mesh.center_mass, mesh.centroid):
        assert tail + 3 < if_solid_or_hollow[0] < nose - 3


@pytest.mark.parametrize("faces", [6, 12])
def test_a_paper_die_has_every_number_once_and_a_tab_for_every_seam(faces):
    markup = dice.paper_die(faces).drawings[0].markup
    edges = {6: 12, 12: 30}[faces]
    assert markup.count("#e9e9e9") == edges - (faces - 1)
    if faces == 6:
        assert markup.count("<circle") == 21
    else:
        assert all(f">{n}{'.' * (n in (6, 9))}<" in markup for n in range(1, 13))
