"""What `./play`, `./check` and `./run` need."""
