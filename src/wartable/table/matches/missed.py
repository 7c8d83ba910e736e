"""Where the replay begins for a player who comes back to a match."""

from wartable.engine import CHANCE
from wartable.table.matches.match import Match
from wartable.table.matches.moves.frames import MOST_FRAMES

_HURRIED_SECONDS = 300
"""With less than this on the clock, a player is better served by the present position."""


def last_frame_known(match: Match, seat: int, watched: int | None) -> int:
    """The last frame that the seat's player has seen, as far as the table can tell.

    That is the later of the one that their device has `watched` and their own last move with its
    dice, which they may have made on another device.
    """
    seen, movers, left = match.log.viewers[seat], match.history.movers, match.clock.left
    total = len(seen.moves)
    if match.turn == seat and left is not None and left < _HURRIED_SECONDS:
        return total
    earliest = min(total, max(total - MOST_FRAMES + 1, watched or 0))
    if watched is not None and match.seat(seat).stood_in:
        return earliest  # Its last move may be a bot's, which the player has not seen.
    earliest, known = max(earliest, seen.frames_before(match.settings.start)), total
    while known > earliest and movers[seen.moves[known - 1]] != seat:
        known -= 1
    while known != watched and known < total and _is_own_die(match, seat, seen.moves[known]):
        known += 1
    return known


def _is_own_die(match: Match, seat: int, index: int) -> bool:
    """Whether a move is a die of this seat's turn, or one that came before anybody's turn."""
    movers = match.history.movers
    earlier = (movers[before] for before in reversed(range(match.settings.start, index)))
    last_seat = next((mover for mover in earlier if mover != CHANCE), seat)
    return movers[index] == CHANCE and last_seat == seat
