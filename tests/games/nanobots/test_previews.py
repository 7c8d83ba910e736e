"""What the board offers ahead of a move is what the rules then allow."""

from tests.helpers import played

FACING = (
    "d12 4; d12 9; steady; dock k8 2; launch; select k8; move h7; done; end;"
    "steady; dock e8 4; dock e7 3; dock d9 1; launch"
)


def after(game, *moves):
    twin = game.copy()
    for move in moves:
        twin.play(move)
    return twin


def verbs(game, *wanted):
    return [move for move in game.legal_moves() if move.split()[0] in wanted]


def test_a_ships_orders_are_all_it_could_do_once_selected_but_move_and_finish():
    game = played("nanobots", FACING, "skirmish")
    orders = game.view(1).board["orders"]
    assert sorted(orders) == ["d9", "e7", "e8"]
    assert {"shoot h7", "join e8", "eject e8 3"} <= set(orders["e7"])
    for ship, offered in orders.items():
        selected = after(game, f"select {ship}")
        assert {*offered, *verbs(selected, "move", "done")} == set(selected.legal_moves())


def test_vantages_are_the_places_from_which_a_ship_could_then_shoot():
    game = played("nanobots", FACING, "skirmish")
    vantages = game.view(1).board["vantages"]
    assert sorted(vantages["e8"]["h8"]) == ["h7", "l8"]
    for ship, offered in vantages.items():
        selected = after(game, f"select {ship}")
        assert selected.view(1).board["vantages"] == {ship: offered}
        for move in verbs(selected, "move"):
            shots = [f"shoot {target}" for target in offered.get(move.split()[1], [])]
            assert shots == verbs(after(selected, move), "shoot")


def test_a_docked_ship_has_the_orders_that_it_would_have_after_launch():
    docking = played("nanobots", FACING.removesuffix("; launch"), "skirmish")
    assert docking.view(1).board["orders"] == after(docking, "launch").view(1).board["orders"] != {}


def test_an_approach_is_legal_and_spends_the_ship():
    game = played("nanobots", FACING, "skirmish")
    approaches = game.view(1).board["approaches"]
    assert approaches["e8"]["h7"][1] == "detonate h7"
    assert approaches["d9"]["e7"][1] == "eject e7 1"
    for ship, ways in approaches.items():
        for move, action in ways.values():
            ships = after(game, f"select {ship}", move, action).view(1).board["ships"]
            assert move.split()[1] not in ships


def test_the_page_is_given_the_ships_of_the_house_rules():
    game = played("nanobots", "d12 9; d12 4; steady", "skirmish", shots=[2, 0, 0, 0, 0, 0, 1])
    bit, *_, destroyer = game.view(1).board["sizes"]
    assert (bit["name"], bit["shots"], bit["specials"]) == ("Bit", 2, [])
    assert "EMP" in destroyer["specials"]


def test_each_route_brings_the_cluster_where_it_says():
    game = played("nanobots", f"{FACING}; select e8; join e7", "skirmish")
    routes = game.view(1).board["routes"]
    assert {"shifts": ["e", "e"], "ships": ["g7", "g8"]} in routes
    assert not any("h7" in route["ships"] for route in routes)
    for route in routes:
        shifted = after(game, *(f"shift {way}" for way in route["shifts"]))
        assert shifted.view(1).board["cluster"]["ships"] == route["ships"]


def test_every_viewer_is_shown_the_same_board():
    game = played("nanobots", FACING, "skirmish")
    assert game.view(0).board == game.view(1).board == game.view(2).board


def test_a_line_of_sight_ends_at_the_first_thing_in_the_way_or_at_the_ships_size():
    ships = played("nanobots", FACING, "skirmish").view(1).board["ships"]
    assert sorted(ships["e7"]["sight"]) == ["d7", "d8", "e4", "e8", "h4", "h7"]
    assert ships["d9"]["sight"] == []
