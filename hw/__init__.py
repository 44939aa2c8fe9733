"""The buttons, display, dice reader and buzzer, and mocks of their wires."""
