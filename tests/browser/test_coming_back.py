"""The end card's verdict, the daily game and puzzle, and the player's record."""

import re

import pytest
from playwright.sync_api import expect

from tests.serving import body_of
from tests.table.workers.test_review import LAST_TURN, TINY

pytestmark = pytest.mark.slow

A_DAY_WITH_A_SHORT_PUZZLE = (
    "Object.assign(Date.prototype, {getFullYear: () => 2030, getMonth: () => 0, getDate: () => 6})"
)


def test_the_end_card_tells_a_loss_to_the_dice_from_a_poor_decision(screen, table):
    terms = {"options": TINY | {"markers": 1}, "moves": LAST_TURN, "rolls": ["d6 3"] * 9}
    (unlucky,), (idle,) = (table.match("icbm", ["human"], **terms) for _ in range(2))
    unlucky.play("aim a4", "fire")
    screen.sit(unlucky).headline("You lose")
    screen.sees("the best move every time", ".verdict")
    screen.sees("The dice lost this game, not you.", ".verdict")
    idle.play("fire")
    screen.sit(idle).sees("You gave away 33 points of winning chance.", ".verdict")
    screen.click("turn 3")
    screen.sees("Better: 67% to win", ".mistakes .open")


def test_the_daily_game_is_played_once_scored_shared_and_put_on_the_record(screens):
    screen = screens(phone=True)
    screen.go("#/").click(re.compile("^Daily game: ICBM Attack"))
    player = screen.viewer
    expect(screen.button("Hint")).to_have_count(0)
    state = player.state()
    while not state["over"]:
        state = player.play("fire" if "fire" in state["legal"] else state["legal"][0])
    screen.click("Share your result")
    text = screen.page.get_by_label("Your result", exact=True).input_value()
    lines = r"Wartable daily game: ICBM Attack, [\d-]+\n[🟩⬜]{10} \S+ accuracy\nWinning chance.*"
    assert re.fullmatch(lines, text)
    screen.click("Close", "Wartable")
    screen.sees("Your accuracy was", ".daily-cards")
    screen.click(re.compile("^Daily game"))
    assert screen.viewer.match == player.match
    screen.go("#/record").sees("in your last game", '[data-game="icbm"]')
    screen.sees(re.compile(r"1\s*Daily game: ICBM Attack"), ".streaks")
    screen.audit()


def test_the_daily_puzzle_is_solved_and_remembers_its_help(screen):
    screen.context.add_init_script(A_DAY_WITH_A_SHORT_PUZZLE)
    screen.go("#/daily/nanobots").headline(re.compile("to win this turn"))
    screen.click("Hint")
    screen.page.reload()
    screen.headline(re.compile("to win this turn"))
    match = screen.viewer.match
    screen.click("Solution")
    screen.headline("That is one way")
    expect(screen.button("Share your result")).to_have_count(0)
    moves = len(screen.find(".screen-side .moves > span").all())
    screen.click("Try again")
    screen.find(f'.stage[data-match]:not([data-match="{match}"])').wait_for()
    for _ in range(0, moves, 2):
        screen.click("Hint")
    screen.click("Play it", "Share your result")
    assert "Solved with help" in screen.page.get_by_label("Your result", exact=True).input_value()


def test_the_record_suggests_the_next_bot_and_starts_a_game_with_it(screen, table):
    levels = body_of(table.http.get("/api/games/airships"))["levels"]
    won = {"game": "airships", "time": 1, "seats": 4, "bot": levels[1], "result": "won"}
    screen.go("#/").page.evaluate(
        "won => localStorage['wartable.2.results.x'] = JSON.stringify(won)", won
    )
    screen.go("#/record").sees("so move up", '[data-game="airships"]')
    screen.find('[data-game="airships"] .next-rival button').click()
    assert {seat["bot"] for seat in screen.viewer.state()["seats"][1:]} == {levels[2]}
