"""A match's moves: as they are stored and counted, as frames for viewers, and its dice."""
