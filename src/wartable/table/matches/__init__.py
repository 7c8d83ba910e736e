"""Matches: their seats, clocks, proposals, endings and frames.

Nothing here knows of HTTP, processes or threads. A `Registry` is given a `MatchStore` to keep its
matches in and `Jobs` to think for its bots, so it runs as well in a test or in a browser.
"""
