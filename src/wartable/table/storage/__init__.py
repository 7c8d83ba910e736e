"""Where matches are stored: SQLite and its migrations."""
