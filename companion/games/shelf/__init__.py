"""The shelf: sheets that ship with the box and the family's own, their files, and each as a game to set up."""
