"""The games that ship with Wartable, one folder each. Find them through the catalogue."""
