"""What tests of several parts share."""

import subprocess
import sys

import wartable
from wartable.engine.files.records import split_moves

WARTABLE = [sys.executable, "-m", "wartable"]


def played(name, moves="", preset=None, **options):
    """A game after moves written as in a record."""
    game = wartable.new_game(name, preset, **options)
    for move in split_moves(moves):
        game.play(move)
    return game


def run_wartable(*arguments, **keywords):
    """Run the command as a user would, and give back the finished process."""
    command = [*WARTABLE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **keywords)
