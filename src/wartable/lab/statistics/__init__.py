"""What is counted in games, and the estimates and intervals made from the counts."""
