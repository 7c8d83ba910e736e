"""Players with several devices, and the short codes that link devices and seat guests."""
