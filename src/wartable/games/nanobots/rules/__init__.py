"""All that decides which moves are legal and what they do. Start with `game`."""
