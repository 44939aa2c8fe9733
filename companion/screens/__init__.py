"""Screens as plain data, and drawing them."""
