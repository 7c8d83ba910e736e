"""What a seat knows of a position, and what it can infer about the rivals' cargo."""
