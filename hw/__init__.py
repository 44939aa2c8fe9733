"""Drivers for the buttons, display, dice reader, buzzer and speaker, and mocks of their wires."""
