"""The table: the server, its store and the page. `docs/http-api.md` describes what it offers."""
