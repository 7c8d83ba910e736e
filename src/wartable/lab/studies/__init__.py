"""The questions that the lab answers. A study returns data, and `report` draws it."""
