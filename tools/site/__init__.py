"""The static edition: the page and the table as files for any web host. See docs/publishing.md."""
