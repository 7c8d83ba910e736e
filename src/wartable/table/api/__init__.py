"""The HTTP API: routes, sockets and guards."""
