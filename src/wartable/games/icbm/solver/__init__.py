"""Best play in ICBM Attack. docs/icbm.md explains the method.

wave, volleys        one wave: its states, its fall, and what markers do to it
stages, reach        which waves are in the sky at each turn; how much is too much
table                chances to win, with an axis for each wave
shortlist, boxes     the placements that can be best
turn, exhaustive     one turn backwards, by those placements or by all
study                the whole attack backwards
position, layouts    real positions, read against a table
ceiling, bounds      proved bounds
shelf, answer        answers kept, and put in words
outlook              quick estimates, for the expert and the coach
"""

from .answer import solve

__all__ = ["solve"]
