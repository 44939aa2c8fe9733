"""Running a game: a match with undo, its record, and looking back over it."""
