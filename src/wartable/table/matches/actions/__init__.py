"""What players, the organiser and the host can do to a match, besides making a move."""
