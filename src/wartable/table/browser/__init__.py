"""The table inside a browser, for the static edition. Its other half is static/browser/."""
