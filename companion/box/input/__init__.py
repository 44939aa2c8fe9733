"""What the buttons and the dice reader mean now."""
