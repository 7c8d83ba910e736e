"""The print kit: see `wartable.printing.contract`."""

from .models import in_plastic
from .paper import on_paper

__all__ = ["in_plastic", "on_paper"]
