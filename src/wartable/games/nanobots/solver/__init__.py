"""Looking for a win in this turn that needs no further dice."""
