"""What every game shares: the game protocol, a match with undo, and the record format."""
