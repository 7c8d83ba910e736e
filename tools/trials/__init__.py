"""Long trials of installs, load, kills and bad input."""
