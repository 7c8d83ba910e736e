"""`wartable check`: the properties that every game must keep."""
