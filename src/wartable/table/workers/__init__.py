"""Work that could keep a person waiting, and the processes that do it."""
