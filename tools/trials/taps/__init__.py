"""Scripted players of the Nanobots page, and the recorded turns that they play."""
