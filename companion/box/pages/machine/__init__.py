"""The part of the menu that is about the box itself."""
