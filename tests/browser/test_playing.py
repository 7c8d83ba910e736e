"""One person at one screen: each game to its end, and the ways of playing it."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.serving import Table, body_of, until

pytestmark = pytest.mark.slow

PIG = Path(__file__).parents[2] / "examples" / "pig"
CITIES = "city a; city b; city c; city d"
SMALL_SKY = {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "waves": 1, "warheads": 3}


def play_out(screen, take_turn):
    """Call `take_turn(state)` at each of the screen's moves. Gives the last state."""
    seat = screen.viewer
    while not (state := seat.wait())["over"]:
        screen.shows(state)
        take_turn(state)
        seat.wait(lambda now: now["version"] > state["version"])
    screen.button("Review").wait_for()
    return state


def start_from_home(screen, title, **options):
    screen.go("#/").click(f"Set up {title}")
    screen.find("summary").click()
    for name, value in options.items():
        field = screen.find(f"[name={name}]")
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            field.fill(str(value))
    screen.click("Start the game")


def test_icbm_is_played_to_its_end_by_clicking_and_every_event_is_announced(screen):
    def take_turn(state):
        board = state["view"]["board"]
        if board["phase"] == "build":
            screen.tap(f"{state['legal'][0][-1]}{board['rows']}")
        elif board["markers_left"]:
            screen.tap(max(board["threats"], key=board["threats"].get))
        else:
            screen.press("fire")

    start_from_home(screen, "ICBM Attack", rows=4, markers=2, waves=2)
    state = play_out(screen, take_turn)

    screen.headline("You win" if state["winners"] else "You lose")
    screen.sees("cities", ".prompt")
    screen.audit()
    history = body_of(screen.viewer.get("/history", before=state["view"]["frames"] + 1, count=200))
    told = [event["text"] for event in history["history"]]
    assert len(told) > 30
    assert [line for line in screen.heard() if line in told] == told


def test_airships_is_played_to_its_end_against_a_bot_by_clicking(screen):
    def take_turn(state):
        wanted = ("attack", "crew", "lose", "fly", "item")
        move = next(move for verb in wanted for move in state["legal"] if move.startswith(verb))
        screen.tap(move[4:]) if move.startswith("fly") else screen.press(move)

    start_from_home(screen, "Airships", players=2, hull=3, size=2, levels=1, quiet_turns=12)
    state = play_out(screen, take_turn)

    screen.sees(state["outcome"]["text"].partition(": ")[2][1:], ".prompt")
    moves = {event["text"] for event in state["view"]["history"] if event.get("seat") == 2}
    assert moves and moves <= set(screen.heard())


def dock(screen, **sizes):
    for space, size in sizes.items():
        screen.find(f'[data-size="{size}"]').click()
        screen.tap(space)
        screen.find(f'[data-on="{space}"]').wait_for()


def test_nanobots_is_played_to_its_end_by_clicking(screen, table):
    seats = table.match("nanobots", ["human"] * 2, preset="skirmish", rolls=["d12 4", "d12 9"])
    screen.sit(*seats).headline("Blue to move")
    screen.press("steady")
    dock(screen, l7=1)
    screen.press("launch", "end")

    screen.headline("Red to move")
    screen.press("steady")
    dock(screen, e8=7, e7=4, e6=3)
    screen.press("launch")
    screen.tap("e8", "l8")
    screen.logs("shoots Blue's outer on l8")
    screen.tap("e7", "e6")
    screen.audit()
    screen.press("join e6")
    screen.logs("making a cluster of 2")
    screen.tap("f8")
    screen.find('[data-on="f7"]').wait_for()
    screen.tap("f7")
    screen.find('[data-space="f8"][aria-label*="Eject"]').wait_for()
    screen.tap("f8")
    screen.press("eject f8 3")
    screen.find('[data-on="f8"][data-piece="red-7"]').wait_for()
    screen.tap("f8", "m8")

    screen.headline("Red wins")
    screen.sees("The loser's core is destroyed.", ".prompt")


def test_a_fleet_is_docked_clustered_and_moved_in_few_taps_and_undone_as_one(screen, table):
    turns = (
        "d12 9; d12 4; steady; dock e10 4; dock e9 3; dock d11 2; launch; select e10; join e9;"
        "join d11; shift e; shift e; shift e; halt; release; end; steady; launch; end; steady"
    )
    red, _ = table.match("nanobots", ["human"] * 2, moves=turns)

    def ships():
        return sorted(red.state()["view"]["board"]["ships"])

    screen.sit(red).click("Same docks")
    until(lambda: len(ships()) == 6)
    screen.press("launch")
    screen.tap("e10")
    screen.click("Cluster", "All 3 ships")
    until(lambda: len((red.state()["view"]["board"]["cluster"] or {}).get("ships", [])) == 3)
    screen.shows(red.state())
    screen.tap("g10")
    until(lambda: ships() == ["f11", "g10", "g11", "g9", "h10", "h9"])

    screen.shows(red.state())
    screen.click("Undo")
    until(lambda: ships() == ["d11", "e10", "e9", "g11", "h10", "h9"])
    screen.shows(red.state())
    screen.press("end")
    screen.headline(re.compile("Waiting for Blue"))


def test_a_game_from_outside_is_on_the_home_page_and_gets_a_plain_board(screens, tmp_path):
    installed = tmp_path / "pig-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: pig\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[wartable.games]\npig = wartable_pig:ENTRY\n")
    path = os.pathsep.join([os.environ.get("PYTHONPATH", ""), str(tmp_path), str(PIG)])
    with Table(tmp_path, env={"PYTHONPATH": path.lstrip(os.pathsep)}) as table:
        screen = screens(table)
        screen.go("#/").click("Set up Pig")
        screen.page.get_by_label("Short").check()
        screen.click("Start the game")
        state = play_out(screen, lambda state: screen.press(state["legal"][-1]))
        screen.headline("You win" if state["winners"] == [1] else "Easy bot wins")
        screen.audit()
        screen.go("about:blank")


def tab_to(screen, selector):
    for _ in range(40):
        if screen.find(f":is({selector}):focus").count():
            return
        screen.type("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_whole_game_needs_only_the_keyboard(screen):
    screen.go("#/").sees("Your games")
    tab_to(screen, '[aria-label="Set up ICBM Attack"]')
    screen.type("Enter")
    screen.sees("At the table")
    tab_to(screen, "summary")
    screen.type("Enter")
    for option in "rows", "waves", "markers":
        tab_to(screen, f"[name={option}]")
        screen.type("Home", *["ArrowDown"] * (option == "markers"))
    tab_to(screen, '[type="submit"][aria-disabled="false"]')
    screen.type("Enter")
    screen.headline("Your move")
    tab_to(screen, ".space")

    def take_turn(state):
        if state["view"]["board"]["phase"] == "build":
            screen.type("Enter", "ArrowRight")
        else:
            screen.type("Enter" if state["view"]["board"]["markers_left"] else "f")

    play_out(screen, take_turn)
    screen.logs("A city is placed in column d.")
    screen.logs("A marker is aimed at e4.")


def test_nanobots_docks_moves_and_merges_by_keyboard(screen, table):
    moves = "d12 9; d12 4; steady; dock e8 4"
    screen.sit(table.match("nanobots", ["human"] * 2, preset="skirmish", moves=moves)[0])
    tab_to(screen, '[data-space="c6"]')
    screen.type("3", "n", "n", "Enter")
    screen.logs("Red docks a Droid on e6.")
    screen.type("l")
    screen.find('.space.active[data-space="e8"]').wait_for()
    screen.type("Enter")
    screen.sees("Red Droid on e6", ".nanobots-readout")
    screen.type("ArrowDown", "ArrowRight")
    expect(screen.find(".space:focus")).to_have_attribute(
        "aria-label", re.compile("^e7.*Move here")
    )
    screen.type("Enter")
    screen.logs("moves to e7")
    screen.type("ArrowDown", "ArrowRight", "Enter")
    screen.find(".nanobots-menu :focus").wait_for()
    screen.type("ArrowRight", "ArrowRight", "Enter")
    screen.find('[data-on="e8"][data-piece="red-7"]').wait_for()
    expect(screen.find('[data-space="e8"]')).to_be_focused()
    screen.type("t")
    screen.logs("Red ends the turn.")


def test_real_dice_are_typed_in_and_taken_back(screens, table):
    (defender,) = table.match("icbm", ["human"], options=SMALL_SKY, moves="city a", dice="real")
    screen = screens(phone=True).sit(defender)
    screen.tap("c2")
    screen.logs("aimed at c2")
    screen.click("Undo")
    expect(screen.find(".log")).not_to_contain_text("aimed at c2")
    screen.tap("b2")
    screen.press("fire")
    screen.headline("Your roll")
    screen.audit()
    screen.type("6")
    screen.logs("The warhead on a1 drifts right to b2.")
    screen.press("d6 1")
    screen.logs("The warhead on b1 drifts left to a2.")
    screen.click("Undo")
    expect(screen.find(".log")).not_to_contain_text("drifts left")
    screen.press("d6 3")
    screen.logs("The warhead on b1 falls straight to b2.")


def test_a_refused_move_is_explained_by_its_rule(screen, table):
    (defender,) = table.match("icbm", ["human"], options={"markers": 1}, moves=f"{CITIES}; aim a2")
    reason = defender.send("aim c3").json()["detail"]
    screen.sit(defender).find('[data-space="c3"]').click(force=True)
    screen.sees(reason[1:], ".toast")
    screen.forgive("400")


def test_a_marker_that_no_warhead_can_reach_draws_a_warning(screen, table):
    screen.sit(*table.match("icbm", ["human"], moves=f"{CITIES}; aim c2"))
    expect(screen.find(".icbm-wasted")).to_be_empty()
    screen.tap("c1")
    screen.sees("No warhead can land on c1", ".icbm-wasted")
    screen.click("Undo")
    expect(screen.find(".icbm-wasted")).to_be_empty()


def test_the_curtain_keeps_each_players_secrets_from_the_next(screen, table):
    seats = table.match("airships", ["human"] * 2, options={"players": 2}, rolls=["d6 1"])
    screen.sit(*seats).click("I am Red")
    screen.press("item")
    screen.sees("Pass the screen to Blue")
    screen.audit()
    told = [{event["text"] for event in seat.state()["view"]["history"]} for seat in seats]
    secrets = told[0] - told[1]
    assert secrets and secrets <= set(screen.heard())

    def leaks():
        return [secret for secret in secrets if secret in screen.find("body").text_content()]

    assert not leaks()
    screen.click("I am Blue")
    screen.headline("Blue to move")
    assert not leaks()


def test_earlier_positions_can_be_looked_at_during_a_game(screen, table):
    screen.sit(*table.match("icbm", ["human"], moves=CITIES))
    screen.find(
        ".log li",
    ).nth(1).click()
    screen.headline("Looking back")
    screen.sees("Cities2 of 4", ".icbm-status")
    screen.type("[")
    screen.sees("Cities1 of 4", ".icbm-status")
    expect(screen.find(".space.active")).to_have_count(0)
    screen.click("Back to your move")
    screen.tap("b2")
    screen.logs("aimed at b2")


# Notes the longest animation, and counts the sounds, from now on.
WATCH = """() => {
  window.seen = { motion: 0, sounds: 0 };
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (...when) { seen.sounds++; start.apply(this, when); };
  new MutationObserver(() => {
    for (const { effect } of document.getAnimations())
      seen.motion = Math.max(seen.motion, effect.getComputedTiming().duration);
  }).observe(document.querySelector(".stage"), { subtree: true, childList: true });
}"""


@pytest.mark.parametrize("calm", [False, True])
def test_moves_are_animated_and_sounded_unless_motion_is_reduced_and_sound_muted(
    screens, table, calm
):
    screen = screens(speed="fast", reduced_motion="reduce" if calm else "no-preference")
    screen.sit(*table.match("icbm", ["human"], options=SMALL_SKY, moves="city a"))
    if calm:
        screen.click("Mute")
    screen.page.evaluate(WATCH)
    screen.tap("b2")
    screen.press("fire")
    screen.logs("The markers come back.")
    seen = screen.page.evaluate("seen")
    assert (seen["motion"] > 0, seen["sounds"] > 0) == (not calm, not calm)


def test_the_hex_board_pans_and_zooms_on_a_phone(screens, table):
    screen = screens(phone=True)
    screen.sit(table.match("nanobots", ["human"] * 2, moves="d12 9; d12 4")[0])

    def core():
        return screen.find('[data-space="c10"]').bounding_box()

    whole = core()
    screen.press("steady")
    until(lambda: core()["width"] > 40 > 2 * whole["width"] - 1)
    screen.audit()
    close = core()
    # Beyond the docks: a drag that starts on one does not pan.
    screen.page.mouse.move(close["x"] + 3.5 * close["width"], close["y"] + 20)
    screen.page.mouse.down()
    screen.page.mouse.move(close["x"] + 20, close["y"] + 20, steps=4)
    screen.page.mouse.up()
    until(lambda: core()["x"] < close["x"] - 60)
    screen.click("Show the whole board")
    until(lambda: core()["width"] == pytest.approx(whole["width"]))
    assert screen.viewer.state()["view"]["board"]["ships"] == {}


@pytest.mark.parametrize(("across", "down"), [(1, 0), (0, 1)])
def test_two_fingers_zoom_the_hex_board_and_not_the_page(screens, table, across, down):
    screen = screens(phone=True)
    screen.sit(table.match("nanobots", ["human"] * 2, moves="d12 9; d12 4")[0])
    middle = screen.find('[data-space="j10"]')
    whole = middle.bounding_box()
    device = screen.context.new_cdp_session(screen.page)

    def touch(kind, *spreads):
        points = [{"x": whole["x"] + across * by, "y": whole["y"] + down * by} for by in spreads]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", -30, 30)
    for spread in range(35, 95, 5):
        touch("touchMove", -spread, spread)
    touch("touchEnd")
    until(lambda: middle.bounding_box()["width"] > 2.5 * whole["width"])
    assert screen.page.evaluate("[visualViewport.scale, scrollY]") == [1, 0]


@pytest.mark.parametrize(
    ("game", "seats", "moves"),
    [("icbm", 1, CITIES), ("airships", 4, ""), ("nanobots", 2, "d12 9; d12 4; steady")],
)
def test_a_phone_held_sideways_shows_the_board_and_its_buttons_at_once(
    screens, table, game, seats, moves
):
    screen = screens(phone=True, viewport={"width": 844, "height": 390})
    screen.sit(table.match(game, ["human"] * seats, moves=moves)[0])
    for part in ".surface", ".actions", ".status", ".tools":
        expect(screen.find(part)).to_be_in_viewport(ratio=1)
    assert screen.find(".surface").bounding_box()["height"] > 280
    screen.audit()
