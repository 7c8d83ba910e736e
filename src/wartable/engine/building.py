"""Which build of the rules is running."""

from wartable.engine import state

BUILD = "interpreted" if state.__file__.endswith(".py") else "compiled"
