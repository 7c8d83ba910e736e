"""Studies, training and generated data for each game."""
