"""How a wheel is built: which modules are compiled, by which compiler, and with which games."""
