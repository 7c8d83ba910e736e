"""Playing a study's games: batches, workers and checkpoints."""
