"""Sheets: their files, those that ship with the box, and each as a game to set up."""
