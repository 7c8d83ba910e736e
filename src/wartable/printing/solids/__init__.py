"""3D parts: shapes, dice, board tiles, and their places on the printer's bed."""
