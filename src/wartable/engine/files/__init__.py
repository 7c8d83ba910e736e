"""Records and variant files, and reading and writing text as people really save it."""
