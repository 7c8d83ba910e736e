"""Best play in ICBM Attack. docs/icbm.md explains the method.

tables/               tables of chances to win, with an axis for each wave, and one turn backwards
induction             the whole attack backwards
position, layouts     real positions, read against a table
upper_bounds, bounds  proved bounds
limits                how much is too much
cache, answer         answers kept, and put in words
sketches, estimate    quick estimates, for the expert and the coach
"""

from .answer import solve

__all__ = ["solve"]
