"""The HTTP API, a module for each section of `docs/http-api.md`."""
