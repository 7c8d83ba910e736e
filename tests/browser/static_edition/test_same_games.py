"""The rules, compiled to WebAssembly with an unofficial toolchain, play as they do natively."""

import pytest

from tools.site import workloads
from tools.site.browser_python import BrowserPython

pytestmark = pytest.mark.slow

SKIRMISH = ("nanobots", "skirmish", {"turn_limit": 6})
GAMES = [
    *((("icbm", None, {}), bot) for bot in ("random", "easy", "medium")),
    (
        ("icbm", None, {"columns": 4, "rows": 4, "cities": 2, "must_survive": 1, "warheads": 3}),
        "expert",
    ),
    *((("airships", None, {}), bot) for bot in ("random", "easy")),
    *((("airships", None, {"players": 2, "hull": 3}), bot) for bot in ("medium", "expert")),
    (("nanobots", None, {"turn_limit": 20}), "random"),
    *((SKIRMISH, bot) for bot in ("easy", "medium")),
    (("nanobots", "skirmish", {"turn_limit": 2}), "expert"),
]


def test_seeded_games_are_the_same_as_native(browser, host):
    with browser.new_context() as context:
        python = BrowserPython(context.new_page(), host.url)
        for module in ("wartable.engine.state", "wartable_pig.rules"):
            path = python.evaluate(f"__import__('importlib').import_module({module!r}).__file__")
            assert path.endswith("wasm32-emscripten.so")
        for game in ("icbm", "airships", "nanobots"):
            there = python.call(workloads.random_games, game, 20)
            assert there == workloads.random_games(game, 20), game
        for seed, (variant, bot) in enumerate(GAMES):
            there = python.call(workloads.seeded_game, *variant, bot, seed)
            assert there == workloads.seeded_game(*variant, bot, seed), (variant, bot)
