"""What the paper and the 3D game have in common."""

from wartable.engine import Options

PITCH_MM = 26
"""The most that lets the standard board fit one sheet of A4 or Letter."""
_FEWEST_WARHEADS = 20
_MORE_PARTS = 2


def warheads_needed(options: Options) -> int:
    """Every wave, to be laid out before the game, and the parts if a whole wave splits."""
    waves = options.number("waves") + _MORE_PARTS * options.switch("mirv")
    return max(_FEWEST_WARHEADS, waves * options.number("warheads"))
