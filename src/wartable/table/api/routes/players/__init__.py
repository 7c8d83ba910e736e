"""The routes for players with several devices: linking them, notices, and the TV."""
