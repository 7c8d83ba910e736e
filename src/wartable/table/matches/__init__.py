"""Seats, clocks, consent and frames. Nothing here knows of HTTP, processes or threads."""
