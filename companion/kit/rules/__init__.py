"""What the rules of a game are written with: the rulebook, and its fields, moves, events and rulings."""
