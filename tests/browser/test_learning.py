"""Tutorials, puzzles, hints, the coach and review."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.serving import body_of
from wartable.engine.files.records import split_moves

pytestmark = pytest.mark.slow

TINY = {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "waves": 1, "warheads": 3}
# No marker is ever placed, and the warhead in column a falls straight on the city.
THROWN = "city a; " + "fire; d6 3; d6 3; d6 3; " * 3


@pytest.mark.parametrize(
    ("title", "phone"), [("ICBM Attack", False), ("Airships", False), ("Kamikaze Nanobots", True)]
)
def test_a_newcomer_who_follows_the_tutorial_wins(screens, title, phone):
    screen = screens(phone=phone)
    screen.go("#/").click(f"Learn: {title}")
    screen.sees("Step 1 of")
    screen.audit()
    screen.follow()
    state = screen.viewer.state()
    assert (state["over"], state["winners"]) == (True, [1])
    screen.click("Wartable")
    screen.sees("Games that you start or join will wait for you here.")


def test_a_tutorial_takes_no_other_move_and_can_start_again(screen):
    screen.go("#/learn/icbm").tap("a4")
    screen.logs("column a")
    screen.find('[data-space="d4"]').click(force=True)
    screen.tap("b4")
    screen.sees("Where will they land?")
    assert screen.viewer.state()["view"]["board"]["cities"] == ["a", "b"]
    screen.click("Start again")
    screen.logs("Each move will be written here.")
    screen.sees("Build two cities")


def open_puzzle(screen, table, longer_than=0):
    """The puzzle with the shortest solution of more than so many moves, and that solution."""
    puzzles = body_of(table.http.get("/api/games/nanobots/puzzles"))["puzzle"]
    solutions = {puzzle["id"]: split_moves(puzzle["solution"]) for puzzle in puzzles}
    _, name = min(
        (len(moves), name) for name, moves in solutions.items() if len(moves) > longer_than
    )
    screen.go(f"#/puzzles/nanobots?id={name}").headline(re.compile("to win this turn"))
    return solutions[name]


def test_a_puzzle_is_failed_tried_again_solved_with_hints_and_remembered(screens, table):
    screen = screens(phone=True)
    solution = open_puzzle(screen, table)
    screen.press("launch", "end")
    screen.headline("Not this time")
    screen.click("Try again")
    screen.headline(re.compile("to win this turn"))
    for _ in solution[::2]:
        screen.click("Hint")
    screen.find(f'.hint [title="{solution[-1]}"]').wait_for()
    screen.audit()
    screen.click("Play it")
    screen.headline("Solved")

    screen.page.reload()
    screen.headline(re.compile("to win this turn"))
    # The theme is told only to those who have solved the puzzle, or taken help.
    expect(screen.find(".screen-side .card p")).to_have_count(2)

    screen.click("Puzzles")
    screen.page.reload()
    screen.sees(re.compile(r"1 of \d+ solved"))
    expect(screen.button(re.compile("solved with help"))).to_have_count(1)
    screen.audit()


def test_a_puzzles_solution_plays_itself_from_where_the_solver_strayed(screen, table):
    open_puzzle(screen, table, longer_than=8)
    screen.press("launch", "end")
    screen.headline("Not this time")
    screen.click("Solution")
    screen.headline("That is one way")
    assert screen.viewer.state()["over"]
    screen.click("Puzzles")
    screen.sees(re.compile(r"(?<!\d)0 of \d+ solved"))


def test_the_coach_marks_a_threat_and_warns_before_the_turn_ends(screen, table):
    # At this radius, once the turn of grace is over, Blue can win from its docks.
    moves = "d12 9; d12 4; steady; dock a8 1; launch"
    red, _ = table.match("nanobots", ["human"] * 2, preset="skirmish", moves=moves)
    screen.sit(red).click("Coach")
    screen.find(".mark-threat").first.wait_for(state="attached")
    screen.press("end")
    screen.sees("in this turn, Blue can shoot your core", "dialog")
    screen.audit()
    screen.click("Let me think")
    assert red.state()["to_move"] == 1
    screen.press("end")
    screen.click("Play it anyway")
    screen.logs("Red ends the turn.")


def test_a_hint_is_shown_played_and_marked_on_the_match(screen, table):
    (defender,) = table.match("icbm", ["human"], options=TINY, moves="city a")
    screen.sit(defender).click("Hint")
    screen.sees("1 hint", ".players")
    screen.find('.space[aria-label*="marked: hint"]').wait_for()
    screen.click("Play it")
    screen.logs("Fire, with")


def test_a_hint_is_in_words_and_a_phone_scrolls_to_it(screens, table):
    screen = screens(phone=True, viewport={"width": 390, "height": 664})
    screen.sit(table.match("airships", ["human"] * 4)[0]).click("Hint")
    screen.sees(re.compile(r"Fly to \w+, level \d|Roll for an item|Attack [A-Z]"), ".hint")
    expect(screen.find(".hint")).to_be_in_viewport(ratio=1)


def test_a_phone_scrolls_down_to_the_coach_and_back_up_to_the_result(screens, table):
    screen = screens(phone=True, viewport={"width": 390, "height": 560})
    screen.sit(*table.match("icbm", ["human"], moves="city a")).click("Coach")
    expect(screen.find(".coach")).to_be_in_viewport(ratio=1)
    screen.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(screen.find(".status h2")).not_to_be_in_viewport()
    screen.viewer.post("/resign")
    expect(screen.find(".status.ended")).to_be_in_viewport(ratio=1)


def test_the_coach_shows_the_chance_as_markers_are_placed(screen, table):
    options = TINY | {"markers": 1}
    last_turn = "city a; " + "fire; d6 3; d6 3; d6 6; " + "fire; d6 3; d6 6; d6 6"
    (defender,) = table.match("icbm", ["human"], options=options, moves=last_turn)
    screen.sit(defender).click("Coach")
    # The warhead on a3 lands on the city two times in three, and a marker there hits one in two.
    screen.sees("67% to win", ".odds")
    screen.sees("coached", ".players")
    screen.audit()
    screen.tap("c2")
    screen.sees("33% to win", ".odds")


def test_a_game_is_reviewed_downloaded_opened_and_played_on(screen, table, tmp_path):
    screen.sit(*table.match("icbm", ["human"], options=TINY, moves=THROWN)).click("Review")
    screen.headline("The start")
    screen.type("ArrowRight")
    screen.sees("A city is placed in column a.", ".prompt")
    screen.click("Next turn")
    screen.headline("Move 5 of 13")
    screen.page.get_by_role("slider").press("End")
    screen.sees("too few cities", ".prompt")
    screen.sees("Chance to win0%", ".legend")

    screen.find(".mistakes button").first.click()
    screen.sees(re.compile(r"Played: .*Fire.*Better: .*Aim at"), ".mistakes .open")
    screen.audit()
    screen.click("Watch the better way")
    screen.headline("The better way")
    screen.find(".icbm-aimed").first.wait_for()
    screen.page.get_by_label("Luck and skill").check()
    screen.sees(re.compile(r"Dice.*Own decisions−\d"), ".luck")
    screen.audit()

    record = tmp_path / "record.toml"
    screen.saves("Download the record").save_as(record)
    assert tomllib.loads(record.read_text("utf-8"))["game"] == "icbm"
    screen.go("#/").find("[type=file]").set_input_files(record)
    screen.click("Next turn")
    screen.headline("Move 5 of 13")
    screen.click("Play on from here", "Start the game")
    screen.sees("begun after move 5")
    screen.tap("a3")
    screen.logs("aimed at a3")


def test_review_shows_each_seats_secrets_in_turn(screens, table):
    options = {"players": 2, "quiet_turns": 4}
    moves = "item; d6 1; pass; pass; pass"
    red, _ = table.match("airships", ["human"] * 2, options=options, moves=moves)
    screen = screens(phone=True).go(f"#/review/{red.match}?at=3")
    screen.sees("0 of 10", ".airships-hold")
    screen.page.get_by_label("Whose secrets").select_option(label="As Red")
    screen.sees("1 of 10", ".airships-hold")
    screen.page.get_by_label("Moves", exact=True).check()
    screen.audit()


def test_a_file_that_is_no_record_is_refused_in_words(screen, table):
    junk = b"game = 'chess'"
    reason = table.http.post("/api/records", content=junk).json()["detail"]
    file = {"name": "game.toml", "mimeType": "text/plain", "buffer": junk}
    screen.go("#/").find("[type=file]").set_input_files(file)
    screen.sees(reason[1:], ".toast")
    screen.forgive("400")


def test_a_record_that_may_be_misread_opens_with_its_warning(screen):
    typed = b'game = "icbm"\nvariant = "hard"\nmoves = "1. city a, city b."'
    file = {"name": "game.toml", "mimeType": "text/plain", "buffer": typed}
    screen.go("#/").find("[type=file]").set_input_files(file)
    screen.sees('write preset = "hard"', ".toast")
