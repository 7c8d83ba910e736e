"""Holds our own games' hooks to their declarations. Only mypy reads this; nothing runs it.

Each line assigns a game's hook to its declared place, so a wrong signature is a type error.
`tests/checking/test_hook_types.py` says which line to add when a game gains a hook.
"""
# mypy: disable-error-code="method-assign"

from wartable.engine.hooks import Hooks
from wartable.games.airships.rules.game import Airships
from wartable.games.icbm.rules.game import Attack
from wartable.games.nanobots.rules.game import Battle


def airships(hooks: Hooks[Airships]) -> None:
    from wartable.games.airships import (
        art,
        coach,
        encoding,
        kit,
        refusals,
        statistics,
        story,
        tactics,
        terminal,
        trophy,
        view,
    )

    hooks.view.board = view.board
    hooks.view.prompt = view.prompt
    hooks.view.to_move = view.to_move
    hooks.view.seats_in = view.seats_in
    hooks.view.sampler = view.sampler
    hooks.view.retrace = view.retrace
    hooks.story.REVEALS = story.REVEALS
    hooks.story.narrate = story.narrate
    hooks.refusals.explain = refusals.explain
    hooks.terminal.HELP = terminal.HELP
    hooks.terminal.draw = terminal.draw
    hooks.art.draw = art.draw
    hooks.art.layout = art.layout
    hooks.tactics.BOTS = tactics.BOTS
    hooks.tactics.win_chances = tactics.win_chances
    hooks.coach.advise = coach.advise
    hooks.statistics.COUNTS = statistics.COUNTS
    hooks.statistics.PLACES = statistics.PLACES
    hooks.statistics.count = statistics.count
    hooks.statistics.turns = statistics.turns
    hooks.encoding.VERSION = encoding.VERSION
    hooks.encoding.features = encoding.features
    hooks.kit.on_paper = kit.on_paper
    hooks.kit.in_plastic = kit.in_plastic
    hooks.trophy.draw = trophy.draw


def icbm(hooks: Hooks[Attack]) -> None:
    from wartable.games.icbm import (
        art,
        coach,
        daily,
        encoding,
        kit,
        refusals,
        solver,
        statistics,
        story,
        tactics,
        terminal,
        view,
    )

    hooks.view.ONE_BOARD = view.ONE_BOARD
    hooks.view.board = view.board
    hooks.view.prompt = view.prompt
    hooks.story.narrate = story.narrate
    hooks.refusals.explain = refusals.explain
    hooks.terminal.HELP = terminal.HELP
    hooks.terminal.draw = terminal.draw
    hooks.art.draw = art.draw
    hooks.art.layout = art.layout
    hooks.tactics.BOTS = tactics.BOTS
    hooks.tactics.win_chances = tactics.win_chances
    hooks.tactics.chance_margin = tactics.chance_margin
    hooks.coach.advise = coach.advise
    hooks.daily.PRESETS = daily.PRESETS
    hooks.daily.name_die = daily.name_die
    hooks.solver.solve = solver.solve
    hooks.statistics.COUNTS = statistics.COUNTS
    hooks.statistics.PLACES = statistics.PLACES
    hooks.statistics.count = statistics.count
    hooks.statistics.turns = statistics.turns
    hooks.encoding.VERSION = encoding.VERSION
    hooks.encoding.features = encoding.features
    hooks.kit.on_paper = kit.on_paper
    hooks.kit.in_plastic = kit.in_plastic


def nanobots(hooks: Hooks[Battle]) -> None:
    from wartable.games.nanobots import (
        art,
        coach,
        encoding,
        kit,
        refusals,
        rule_text,
        solver,
        statistics,
        story,
        tactics,
        terminal,
        view,
    )

    hooks.view.ONE_BOARD = view.ONE_BOARD
    hooks.view.board = view.board
    hooks.view.prompt = view.prompt
    hooks.story.narrate = story.narrate
    hooks.refusals.explain = refusals.explain
    hooks.rule_text.variables = rule_text.variables
    hooks.terminal.HELP = terminal.HELP
    hooks.terminal.draw = terminal.draw
    hooks.art.draw = art.draw
    hooks.art.layout = art.layout
    hooks.tactics.BOTS = tactics.BOTS
    hooks.tactics.win_chances = tactics.win_chances
    hooks.tactics.forced_win = tactics.forced_win
    hooks.coach.advise = coach.advise
    hooks.coach.explain_moves = coach.explain_moves
    hooks.solver.solve = solver.solve
    hooks.statistics.COUNTS = statistics.COUNTS
    hooks.statistics.PLACES = statistics.PLACES
    hooks.statistics.count = statistics.count
    hooks.statistics.turns = statistics.turns
    hooks.encoding.VERSION = encoding.VERSION
    hooks.encoding.features = encoding.features
    hooks.kit.on_paper = kit.on_paper
    hooks.kit.in_plastic = kit.in_plastic
