"""Web Push: notices that reach a player whose tab is closed."""
