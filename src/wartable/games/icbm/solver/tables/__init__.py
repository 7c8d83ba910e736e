"""The tables of chances to win, and how one turn's table follows from the next turn's."""
