"""`wartable check` finds each way to leak a card and each slip in a hook, and nothing else."""

import pytest

from tests.checking.cards import STORY, VIEW, card_game
from wartable.checking.runner import check_variants
from wartable.engine import Event, Game, Variant

SEES_ALL = ("view.py", ("if holder == seat else None", ""))
LEAKS = {
    "no story": ("no `story.narrate`", ("story.py", None)),
    "told to all": ("You get", ("story.py", ('{move}.", only=seat', '{move}."'))),
    "told to the rival": (
        "You get",
        ("story.py", ('{move}.", only=seat', '{move}.", only=3 - seat')),
    ),
    "in a fact": ('"card": ', ("story.py", ('is dealt."', 'is dealt.", {"card": move}'))),
    "in the second round": (
        "You get",
        ("story.py", ('{move}.", only=seat', '{move}.", only=seat if after.round == 1 else None')),
    ),
    "in a later event": (
        '"holds": ',
        ("story.py", ('{"move": move}', '{"holds": before.hands[seat - 1]}')),
    ),
    "on the board": (
        "`board`",
        ("view.py", ('"round": state.round', '"round": state.round, "sum": sum(state.hands)')),
    ),
    "on the board and in samples": ("`board` shows it to seat", SEES_ALL),
    "to a spectator": ("spectator", ("view.py", ("holder == seat", "seat in (0, holder)"))),
    "in the prompt": (
        "`prompt`",
        ("view.py", VIEW + "prompt = lambda state, seat: f'{state.hands}.'"),
    ),
    "in the legal moves": (
        "`legal`",
        ("__init__.py", ("HOLD, 3)", "HOLD, 2 + (self.hands[0] > 4))")),
    ),
    "to the sampler": (
        "sampler knows",
        ("view.py", ("return state\n", "return view._state.copy()\n")),
    ),
    "no sampler": ("no sampler", ("view.py", VIEW.partition("def sampler")[0]), ("story.py", None)),
}
SLIPS = {
    "story.narate is never used, and looks like story.narrate": [
        ("story.py", ("narrate", "narate"))
    ],
    "stroy.narrate is never used": [("story.py", None), ("stroy.py", STORY)],
    "view.narrate is never used": [("story.py", None), ("view.py", VIEW + STORY)],
    "looks like tactics.BOTS": [("tactics.py", "Bots = {}")],
    "rule.md is never read, and looks like rules.md": [("rule.md", "# Cards")],
    "view.board takes (state), but is called as board(state, seat)": [
        ("view.py", ("board(state, seat)", "board(state)"))
    ],
    "takes (move, before, after)": [("story.py", ("(before, move,", "(move, before,"))],
    "coach.advise takes (view, seat)": [("coach.py", "def advise(view, seat): ...")],
    "statistics.COUNTS must be a dict": [("statistics.py", "COUNTS = ['bets']")],
    "terminal.draw must be a function": [("terminal.py", "draw = 'Cards'")],
}
SOUND = {
    "as written": [],
    "a card's back shows": [
        ("story.py", ('is dealt."', 'is dealt.", {"odd": move % 2}')),
        (
            "view.py",
            (
                "return sample\n",
                """
    backs = [e.facts["odd"] for e in view.history if e.kind == "deal"][2 * view.board["round"] - 2:]
    def fitting(stream):
        state = sample(stream)
        while [card % 2 for card in state.hands] != backs:
            state = sample(stream)
        return state
    return fitting
""",
            ),
        ),
    ],
    "helpers with names like hooks": [
        (
            "statistics.py",
            "def turn(state): return state.round\ndef count(*step): return () * turn(step[0])",
        ),
        ("art.py", "from wartable.engine import Layout"),
        ("terminal.py", "def draw(view, wide=False): return 'Cards'"),
    ],
}


def failures(entry):
    return check_variants([Variant.of(entry)], games=3)


@pytest.fixture
def cards(tmp_path, monkeypatch):
    def make(*slips):
        entry = card_game(tmp_path, *slips)
        monkeypatch.setattr("wartable.engine.files.records.find_entry", lambda name: entry)
        return entry

    return make


@pytest.mark.slow
@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_is_found(cards, leak):
    cause, *slips = LEAKS[leak]
    (failure,) = failures(cards(*slips))
    assert failure.name == "secrets" and cause in failure.cause


@pytest.mark.parametrize("cause", SLIPS)
def test_a_slip_in_a_hook_is_named(cards, cause):
    (failure,) = failures(cards(*SLIPS[cause]))
    assert failure.name == "hooks" and cause in failure.cause


@pytest.mark.slow
@pytest.mark.parametrize("name", SOUND)
def test_a_sound_game_passes(cards, name):
    assert failures(cards(*SOUND[name])) == []


def test_a_game_with_secrets_and_no_story_tells_none_of_them(cards):
    game = Game(Variant.of(cards(("story.py", None))), ["deal 7", "deal 2", "bet"])
    named = [[e.facts["move"] for e in game.view(seat).history if e.facts] for seat in range(3)]
    assert named == [["bet"], ["deal 7", "bet"], ["deal 2", "bet"]]


def test_a_fact_never_overwrites_an_events_own_kind_or_text():
    facts = {"kind": "spade", "text": "Ace", "seat": 1}
    told = Event("deal", "A card is dealt.", facts).to_json()
    assert told == {"kind": "deal", "text": "A card is dealt.", "seat": 1, "facts": facts}
