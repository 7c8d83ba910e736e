"""`audit`: what is wrong with a game, and the smallest change of options that mends it.

`survey` looks for the flaws that `flaws` and `move_flaws` define, and `fixes` searches the options.
Both ask `series` for games. docs/audit.md gives the method and its limits.
"""
