"""Print kits, on paper and in 3D. This package knows no game.

`making` puts a kit together from what a game's `kit` module gives it, which `contract` describes.
All lengths are in millimetres.
"""
