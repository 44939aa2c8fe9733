"""Keeping games and values on a disk that may fail: the database, its copies, and their format."""
